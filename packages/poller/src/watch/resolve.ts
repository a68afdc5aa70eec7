import { GitHubError } from "../errors.ts";
import type { Api } from "../github/api.ts";
import { readRepository } from "../github/lookups.ts";
import type { PollerOptions } from "../options.ts";
import { isRepositoryPattern } from "../patterns.ts";
import { saveIdentities } from "../store/repos.ts";
import { loadListing, saveSource } from "../store/sources.ts";
import { type Found, listOwner } from "./owner.ts";

async function findByName(api: Api, name: string): Promise<Found> {
  const repository = await readRepository(api, name);
  return { routes: { name: [{ ids: [repository.id] }] }, repositories: [repository] };
}

/** Asks GitHub which repositories a source means, and stores that. */
export async function resolveSource(
  { db, isApp = false }: PollerOptions,
  source: string,
  connect: (target: string) => Promise<Api>,
): Promise<void> {
  if (!isRepositoryPattern(source)) {
    throw new GitHubError(
      "not_found",
      `"${source}" names no repository; write owner/name, owner/* or !owner/name.`,
    );
  }
  const [owner = "", name] = source.split("/");
  const before = await loadListing(db, source);
  const { routes, repositories } =
    name === "*"
      ? await listOwner(await connect(owner), owner, isApp, before)
      : await findByName(await connect(source), source);

  // A login that was given up can be taken by anyone, whose collaborators would then count as writers.
  const present = repositories.find((repo) => repo.owner.login.toLowerCase() === owner)?.owner.id;
  const ownerId = before?.ownerId ?? present;
  if (present !== undefined && present !== ownerId) {
    throw new GitHubError(
      "forbidden",
      `The name ${owner} has passed to another account, so ${source} isn't followed there; list the new name, or, to watch that account, run once without ${source} and then list it again.`,
    );
  }

  await db.transaction().execute(async (trx) => {
    await saveIdentities(
      trx,
      repositories.map((repo) => ({ id: repo.id, name: repo.full_name, private: repo.private })),
    );
    await saveSource(trx, source, { listing: { ownerId, routes } });
  });
}
