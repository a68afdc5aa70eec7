import type { Context } from "../context.ts";
import type { PullId } from "../types.ts";
import { atomically, type Database, pullColumns } from "./tables.ts";
import { eraseText } from "./text.ts";

const DAY_MS = 86_400_000;

export async function markClosed(db: Database, pull: PullId, closedAt: number): Promise<void> {
  await db
    .insertInto("closed_pulls")
    .values({ ...pullColumns(pull), closed_at: closedAt })
    .onConflict((conflict) =>
      conflict.columns(["repo_id", "pull_number"]).doUpdateSet({ closed_at: closedAt }),
    )
    .execute();
}

export async function markReopened(db: Database, pull: PullId): Promise<void> {
  await db
    .deleteFrom("closed_pulls")
    .where((eb) => eb.and(pullColumns(pull)))
    .execute();
}

async function purgePull(trx: Database, pull: PullId, closedBy: number, now: number): Promise<number> {
  const stillClosed = await trx
    .selectFrom("closed_pulls")
    .select("closed_at")
    .where((eb) => eb.and(pullColumns(pull)))
    .where("closed_at", "<=", closedBy)
    .executeTakeFirst();
  if (!stillClosed) return 0;

  const runs = await trx
    .selectFrom("runs")
    .select(["key", "publish_outcome"])
    .where((eb) => eb.and(pullColumns(pull)))
    .where("content_purged_at", "is", null)
    .execute();
  const ended = runs.filter((run) => run.publish_outcome !== null);
  for (const { key } of ended) await eraseText(trx, key, now);
  await trx
    .updateTable("dismissals")
    .set({ reason: null })
    .where((eb) => eb.and(pullColumns(pull)))
    .execute();
  // With no text left the mark has done its work, and later purges needn't visit it.
  if (ended.length === runs.length) await markReopened(trx, pull);
  return ended.length;
}

/** A transaction for each pull request, so that a long backlog holds nobody up. Resolves to the number of runs. */
export async function purge(
  { db, now }: Context,
  retentionDays: number,
  signal?: AbortSignal,
): Promise<number> {
  const closedBy = now() - retentionDays * DAY_MS;
  const due = await db.selectFrom("closed_pulls").selectAll().where("closed_at", "<=", closedBy).execute();
  let purged = 0;
  for (const row of due) {
    if (signal?.aborted) break;
    const pull = { repoId: Number(row.repo_id), number: row.pull_number };
    purged += await atomically(db, (trx) => purgePull(trx, pull, closedBy, now()));
  }
  return purged;
}
