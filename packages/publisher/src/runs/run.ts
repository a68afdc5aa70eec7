import type { Pull, Requester, Result, RunState, Touched } from "../types.ts";
import { type Database, fromJson, optionalNumber, type RunRow } from "./tables.ts";

/** Who asked, and what read which commit. */
export interface Origin {
  requester?: Requester;
  /** More than one, when triggers were folded. */
  touched: readonly Touched[];
  engine?: string;
  model?: string;
  headSha?: string;
}

export interface Run extends Origin {
  key: string;
  kind: Result["kind"];
  pull: Pull;
  round?: number;
  dryRun: boolean;
  state: RunState;
  recordedAt: number;
  publishedAt?: number;
  /** Set while the run is still owed, too, if only inline comments are left. */
  commentId?: number;
  publishAttempts: number;
  publishFailedAt?: number;
  /** Why the last counted attempt failed. */
  publishError?: string;
  contentPurgedAt?: number;
}

/** All but the content, which is long. */
export const runColumns = [
  "id",
  "key",
  "kind",
  "repo_id",
  "repo",
  "pull_number",
  "origin",
  "round",
  "dry_run",
  "recorded_at",
  "content_purged_at",
  "publish_outcome",
  "published_at",
  "comment_id",
  "publish_attempts",
  "publish_failed_at",
  "publish_error",
] as const;

export function toRun(row: Pick<RunRow, (typeof runColumns)[number]>): Run {
  return {
    key: row.key,
    kind: row.kind,
    pull: { repoId: Number(row.repo_id), repo: row.repo, number: row.pull_number },
    ...(JSON.parse(row.origin) as Origin),
    round: row.round ?? undefined,
    dryRun: row.dry_run === 1,
    state: row.publish_outcome ?? "owed",
    recordedAt: Number(row.recorded_at),
    publishedAt: optionalNumber(row.published_at),
    commentId: optionalNumber(row.comment_id),
    publishAttempts: row.publish_attempts,
    publishFailedAt: optionalNumber(row.publish_failed_at),
    publishError: fromJson<string>(row.publish_error),
    contentPurgedAt: optionalNumber(row.content_purged_at),
  };
}

export async function findRun(db: Database, key: string): Promise<Run | undefined> {
  const row = await db.selectFrom("runs").select(runColumns).where("key", "=", key).executeTakeFirst();
  return row && toRun(row);
}

export async function countRun(db: Database, repoId: number, state: RunState, change: 1 | -1): Promise<void> {
  await db
    .insertInto("run_counts")
    .values({ repo_id: repoId, state, runs: change })
    .onConflict((conflict) =>
      conflict
        .columns(["repo_id", "state"])
        .doUpdateSet((eb) => ({ runs: eb("run_counts.runs", "+", change) })),
    )
    .execute();
}

/** The only way for a run to change state. False if it is no longer in the state that `run` shows. */
export async function moveRun(trx: Database, run: Run, to: RunState): Promise<boolean> {
  const from = run.state === "owed" ? null : run.state;
  const { numUpdatedRows } = await trx
    .updateTable("runs")
    .set({ publish_outcome: to === "owed" ? null : to })
    .where("key", "=", run.key)
    .where("publish_outcome", from === null ? "is" : "=", from)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return false;
  await countRun(trx, run.pull.repoId, run.state, -1);
  await countRun(trx, run.pull.repoId, to, 1);
  return true;
}
