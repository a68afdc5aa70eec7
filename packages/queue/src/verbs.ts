import { announce, type Context, locked } from "./context.ts";
import type { ClaimRef } from "./items.ts";
import { findRow } from "./rows.ts";
import type { ItemRow } from "./schema.ts";
import { apply, type Change, failed, finished, pending, retryDelayMs } from "./transitions.ts";
import type { QueueOperations } from "./types.ts";

type Verbs = Pick<
  QueueOperations<unknown>,
  "renew" | "complete" | "release" | "releaseUnattempted" | "abandon"
>;

/** A claim is held until it is ended or taken away, so work that is a little late isn't thrown out. */
function changeIfHeld(
  outer: Context,
  claim: ClaimRef,
  decide: (row: ItemRow) => Change,
): Promise<Change | undefined> {
  return locked(outer, async (context) => {
    const row = await findRow(context.db, claim.key);
    if (row?.state !== "claimed" || row.claim_id !== claim.claimId) return undefined;
    const change = decide(row);
    await apply(context, row.folded_into ?? row.key, change);
    // A new state means that the lane is free.
    if (change.state) await announce(context);
    return change;
  });
}

export function verbs(context: Context): Verbs {
  const { now, leaseMs, retryMs } = context;
  const ifHeld = async (claim: ClaimRef, decide: () => Change): Promise<boolean> =>
    (await changeIfHeld(context, claim, decide)) !== undefined;

  return {
    renew: (claim) => ifHeld(claim, () => ({ lease_until: now() + leaseMs })),
    complete: (claim) => ifHeld(claim, () => finished("done", now())),
    abandon: (claim, reason) => ifHeld(claim, () => finished("abandoned", now(), reason)),
    releaseUnattempted: (claim, wait = {}) => ifHeld(claim, () => pending(wait)),
    async release(claim, { reason, final }) {
      const change = await changeIfHeld(context, claim, (row) =>
        failed(context, row, { reason, final, notBefore: now() + retryDelayMs(retryMs, row.attempts) }),
      );
      return { held: change !== undefined, lastAttempt: change?.state === "abandoned" };
    },
  };
}
