import type { Database } from "../options.ts";
import type { RepositoryIdentity } from "../poll/context.ts";
import type { Cursors } from "../poll/cursor.ts";
import { chunks, fromJson } from "./rows.ts";

interface Held {
  repo: RepositoryIdentity;
  revision: number;
  cursors?: Cursors;
}

export async function loadHeld(db: Database, id: number, host: string): Promise<Held | undefined> {
  const row = await db
    .selectFrom("poller_repos")
    .select(["name", "private", "revision", "cursors"])
    .where("id", "=", id)
    .where("holder", "=", host)
    .executeTakeFirst();
  if (!row) return undefined;
  const repo = { id, name: row.name, private: row.private === 1 };
  return { repo, revision: Number(row.revision), cursors: fromJson(row.cursors) };
}

/** False when the repository has gone to another host, or has been polled since `revision` was read. */
export async function saveProgress(
  db: Database,
  { repo, host, revision, cursors }: Held & { host: string },
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("poller_repos")
    .set({
      name: repo.name,
      private: Number(repo.private),
      cursors: JSON.stringify(cursors),
      revision: revision + 1,
    })
    .where("id", "=", repo.id)
    .where("holder", "=", host)
    .where("revision", "=", revision)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

export async function saveIdentities(db: Database, repos: RepositoryIdentity[]): Promise<void> {
  const distinct = new Map(repos.map((repo) => [repo.id, { ...repo, private: Number(repo.private) }]));
  for (const chunk of chunks([...distinct.values()])) {
    await db
      .insertInto("poller_repos")
      .values(chunk)
      .onConflict((conflict) =>
        conflict
          .column("id")
          .doUpdateSet((eb) => ({ name: eb.ref("excluded.name"), private: eb.ref("excluded.private") })),
      )
      .execute();
  }
}

/** A note for whichever host holds them. Asking again before it is read writes nothing. */
export async function requestPolls(db: Database, ids: number[]): Promise<void> {
  for (const chunk of chunks(ids)) {
    await db
      .updateTable("poller_repos")
      .set({ poll_requested: 1 })
      .where("id", "in", chunk)
      .where("poll_requested", "=", 0)
      .execute();
  }
}

export async function takePollRequests(db: Database, host: string): Promise<number[]> {
  const asked = db
    .selectFrom("poller_repos")
    .select("id")
    .where("holder", "=", host)
    .where("poll_requested", "=", 1);
  // Read first: on SQLite even an update of no rows takes the write lock.
  if (!(await asked.limit(1).executeTakeFirst())) return [];
  const rows = await db
    .updateTable("poller_repos")
    .set({ poll_requested: 0 })
    .where("id", "in", asked)
    .returning("id")
    .execute();
  return rows.map(({ id }) => Number(id));
}
