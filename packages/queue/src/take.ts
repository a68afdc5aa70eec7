import { randomUUID } from "node:crypto";
import { takeTurn } from "./candidates.ts";
import type { Context } from "./context.ts";
import type { Claim } from "./items.ts";
import { rowsFoldedInto, toItem } from "./rows.ts";
import { type ItemRow, inState } from "./schema.ts";
import { apply } from "./transitions.ts";

/** This includes what was folded before, into this item or into another that is now folded itself. */
async function foldInto({ db }: Context, row: ItemRow): Promise<ItemRow[]> {
  if (row.fold_hash === null) return [];
  const folded = await db
    .updateTable("queue_items")
    .set({ folded_into: row.key })
    .where(inState("pending"))
    .where("fold_hash", "=", row.fold_hash)
    .where("key", "!=", row.key)
    .returningAll()
    .execute();
  return folded.sort((a, b) => Number(a.id) - Number(b.id));
}

export async function take<Payload, Value>(
  context: Context,
  row: ItemRow,
  { value, fold = true }: { value: Value; fold?: boolean },
): Promise<Claim<Payload, Value>> {
  const folded = await (fold ? foldInto(context, row) : rowsFoldedInto(context.db, [row.key]));
  const priority = folded.reduce((highest, other) => Math.max(highest, other.priority), row.priority);
  const now = context.now();
  const claimId = randomUUID();
  const leaseUntil = now + context.leaseMs;
  await apply(context, row.key, {
    state: "claimed",
    claim_id: claimId,
    lease_until: leaseUntil,
    not_before: null,
    reason: null,
    attempts: row.attempts,
    priority,
  });
  await takeTurn(context.db, row);
  return { ...toItem<Payload>(row, folded, now), priority, claimId, leaseUntil, value };
}
