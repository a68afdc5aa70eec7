import type { Context } from "./context.ts";
import { family, storedReason, storedTime } from "./rows.ts";
import type { ItemRow } from "./schema.ts";
import type { Wait } from "./types.ts";

const MAX_RETRY_MS = 3_600_000;

export type Change = Partial<ItemRow>;

const unclaimed = { claim_id: null, lease_until: null };

export function pending({ notBefore = 0, reason, wakeable }: Wait): Change {
  return {
    ...unclaimed,
    state: "pending",
    not_before: storedTime(notBefore),
    reason: storedReason(reason),
    wakeable: wakeable ? 1 : 0,
    finished_at: null,
  };
}

export function finished(state: "done" | "abandoned", now: number, reason?: string): Change {
  return { ...unclaimed, state, reason: storedReason(reason), finished_at: now };
}

export function retryDelayMs(firstMs: number, failedBefore: number): number {
  return Math.max(firstMs, Math.min(firstMs * 2 ** Math.min(failedBefore, 32), MAX_RETRY_MS));
}

/** One more attempt has failed: the item waits, or is abandoned if that was its last. */
export function failed(
  { maxAttempts, now }: Pick<Context, "maxAttempts" | "now">,
  row: ItemRow,
  { final, ...wait }: Wait & { final?: boolean },
): Change {
  const attempts = row.attempts + 1;
  const last = final || attempts >= maxAttempts(row.kind);
  return { ...(last ? finished("abandoned", now(), wait.reason) : pending(wait)), attempts };
}

export async function apply({ db }: Context, key: string, change: Change): Promise<void> {
  await db.updateTable("queue_items").set(change).where(family(key)).execute();
}
