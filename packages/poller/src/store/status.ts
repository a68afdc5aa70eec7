import type { Database } from "../options.ts";
import type { RepositoryStatus } from "../types.ts";
import { selectWatched } from "../watch/select.ts";
import type { StoredRepository, StoredSource, WatchList } from "../watch/types.ts";
import { liveHosts } from "./hosts.ts";
import { fromJson } from "./rows.ts";

const timeOf = (value: unknown): number | undefined => (value === null ? undefined : Number(value));

export async function loadWatchList(db: Database, patterns: readonly string[]): Promise<WatchList> {
  const sources = await db.selectFrom("poller_sources").selectAll().execute();
  const repos = await db
    .selectFrom("poller_repos")
    .select(["id", "name", "private", "holder", "last_poll_at", "next_poll_at", "error"])
    .execute();
  const stored = sources.map((row): [string, StoredSource] => [
    row.source,
    { listing: fromJson(row.listing), error: fromJson(row.error) },
  ]);
  const repositories = repos.map(
    (row): StoredRepository => ({
      id: Number(row.id),
      name: row.name,
      private: row.private === 1,
      holder: row.holder,
      lastPollAt: timeOf(row.last_poll_at),
      nextPollAt: timeOf(row.next_poll_at),
      error: fromJson(row.error),
    }),
  );
  return selectWatched(patterns, new Map(stored), new Map(repositories.map((repo) => [repo.id, repo])));
}

/** What the patterns mean and how each repository fares, by name. It needs no poller and no client, and lags by a few seconds. */
export async function repositoryStatus(
  db: Database,
  patterns: readonly string[],
  now: () => number = Date.now,
): Promise<RepositoryStatus[]> {
  const { repos, sources } = await loadWatchList(db, patterns);
  const live = await liveHosts(db, now());
  const watched = repos.map(({ holder, source: _, nextPollAt, ...repo }) => ({
    ...repo,
    nextPollAt: holder !== null && live.has(holder) ? nextPollAt : undefined,
  }));
  // A name that fails just as its repository does is listed once.
  const failing = new Map(repos.map(({ name, error }) => [name.toLowerCase(), error?.kind]));
  const unresolved = sources
    .filter(({ key, empty, error }) => empty || (error && failing.get(key) !== error.kind))
    .map(({ pattern, error }) => ({ name: pattern, listedAs: pattern, error }));
  return [...watched, ...unresolved].sort((a, b) => a.name.localeCompare(b.name, "en"));
}

/** The name that a repository had when it was last seen. */
export async function repositoryName(db: Database, id: number): Promise<string | undefined> {
  const row = await db.selectFrom("poller_repos").select("name").where("id", "=", id).executeTakeFirst();
  return row?.name;
}
