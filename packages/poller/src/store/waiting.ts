import type { Candidate } from "../classify/types.ts";
import type { Database } from "../options.ts";
import type { Failure } from "../types.ts";
import { chunks } from "./rows.ts";

const RETRIES_PER_POLL = 50;
const MAX_RETRY_MS = 3_600_000;

export interface Undecided {
  candidate: Candidate;
  failure: Failure;
}

/** The next try comes after a quarter of the time waited so far, so a lookup that always fails costs little. */
export async function saveWaiting(
  db: Database,
  repoId: number,
  undecided: Undecided[],
  now: number,
): Promise<void> {
  for (const { candidate, failure } of undecided) {
    const { key } = candidate;
    const earlier = await db
      .selectFrom("poller_waiting")
      .select("first_at")
      .where("key", "=", key)
      .executeTakeFirst();
    const firstAt = Number(earlier?.first_at ?? now);
    const row = {
      candidate: JSON.stringify(candidate),
      error: JSON.stringify(failure),
      retry_at: now + Math.min(Math.floor((now - firstAt) / 4), MAX_RETRY_MS),
    };
    await db
      .insertInto("poller_waiting")
      .values({ key, repo_id: repoId, first_at: firstAt, ...row })
      .onConflict((conflict) => conflict.column("key").doUpdateSet(row))
      .execute();
  }
}

export async function dropWaiting(db: Database, keys: string[]): Promise<void> {
  for (const chunk of chunks(keys)) await db.deleteFrom("poller_waiting").where("key", "in", chunk).execute();
}

export async function dueWaiting(db: Database, repoId: number, now: number): Promise<Candidate[]> {
  const rows = await db
    .selectFrom("poller_waiting")
    .select("candidate")
    .where("repo_id", "=", repoId)
    .where("retry_at", "<=", now)
    .orderBy("retry_at")
    .limit(RETRIES_PER_POLL)
    .execute();
  return rows.map((row) => JSON.parse(row.candidate));
}

export async function waitingFailure(db: Database, repoId: number): Promise<Failure | undefined> {
  const row = await db
    .selectFrom("poller_waiting")
    .select(["key", "error"])
    .where("repo_id", "=", repoId)
    .limit(1)
    .executeTakeFirst();
  if (!row) return undefined;
  const { kind, message }: Failure = JSON.parse(row.error);
  return {
    kind,
    message: `Whether ${row.key} is a trigger can't be told yet, and will be asked again. ${message}`,
  };
}
