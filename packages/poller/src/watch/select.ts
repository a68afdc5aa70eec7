import { isExcluded, isRepositoryPattern, matchesRepository } from "../patterns.ts";
import type { Source, StoredRepository, StoredSource, Watched, WatchList } from "./types.ts";

const isWildcard = (pattern: string): boolean => pattern.includes("*");

/** All patterns with a wildcard for one owner share that owner's listing. A malformed one is a source that fails. */
export function sourceOf(pattern: string): string {
  const key = pattern.toLowerCase();
  return isWildcard(key) && isRepositoryPattern(key) ? key.replace(/\/.*/, "/*") : key;
}

/** Which repositories the patterns mean now. A listed name follows its repository through a rename; a wildcard doesn't. */
export function selectWatched(
  patterns: readonly string[],
  stored: ReadonlyMap<string, StoredSource>,
  repositories: ReadonlyMap<number, StoredRepository>,
): WatchList {
  const exclusions = patterns.filter((pattern) => pattern.startsWith("!") && isRepositoryPattern(pattern));
  const inclusions = patterns
    .filter(
      (pattern) => !exclusions.includes(pattern) && (isWildcard(pattern) || !isExcluded(exclusions, pattern)),
    )
    .toSorted((a, b) => Number(isWildcard(a)) - Number(isWildcard(b)));

  const repos = new Map<number, Watched>();
  const sources = new Map<string, Source>();
  for (const pattern of inclusions) {
    const key = sourceOf(pattern);
    const { listing, error } = stored.get(key) ?? {};
    const listed = Object.values(listing?.routes ?? {})
      .flatMap((pages) => pages.flatMap(({ ids }) => ids))
      .flatMap((id) => repositories.get(id) ?? []);
    const matching = listed.filter(
      ({ name }) =>
        !isExcluded(exclusions, name) && (!isWildcard(pattern) || matchesRepository([pattern], name)),
    );
    for (const repo of matching) {
      if (!repos.has(repo.id)) repos.set(repo.id, { ...repo, listedAs: pattern, source: key });
    }
    const settled = !error && listed[0]?.name.toLowerCase() === key;
    const empty = matching.length === 0 && sources.get(key)?.empty !== false;
    sources.set(key, { key, pattern, error, settled, empty });
  }
  return { repos: [...repos.values()], sources: [...sources.values()] };
}
