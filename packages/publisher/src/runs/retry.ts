import type { RunState } from "../types.ts";
import { findRun, moveRun } from "./run.ts";
import { atomically, type Database } from "./tables.ts";

const retriable: readonly RunState[] = ["owed", "given_up", "dropped", "closed"];

/** Only `owed` leaves a post to be made. */
export type RetryResult = "owed" | "unknown" | "posted" | "dry_run" | "refused" | "purged";

export function retryRun(db: Database, key: string): Promise<RetryResult> {
  return atomically(db, async (trx) => {
    const run = await findRun(trx, key);
    if (!run) return "unknown";
    if (run.state === "refused" || run.state === "dry_run") return run.state;
    if (!retriable.includes(run.state)) return "posted";
    if (run.contentPurgedAt !== undefined) return "purged";
    await moveRun(trx, run, "owed");
    await trx.updateTable("runs").set({ publish_attempts: 0 }).where("key", "=", key).execute();
    return "owed";
  });
}
