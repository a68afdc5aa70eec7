import { announce, type Context } from "./context.ts";
import { rowsFoldedInto, toItem } from "./rows.ts";
import { type ItemRow, inState } from "./schema.ts";
import { apply, failed } from "./transitions.ts";
import type { ClaimOptions } from "./types.ts";

export function firstExpired({ db, now }: Context): Promise<ItemRow | undefined> {
  return db
    .selectFrom("queue_items")
    .selectAll()
    .where(inState("claimed"))
    .where("folded_into", "is", null)
    .where("lease_until", "<=", now())
    .orderBy("lease_until")
    .limit(1)
    .executeTakeFirst();
}

/** The item is due at once: waiting out the lease was its delay. */
export async function expireLease<Payload>(
  context: Context,
  row: ItemRow,
  onExhausted: ClaimOptions<Payload, unknown>["onExhausted"],
): Promise<void> {
  const change = failed(context, row, {
    reason: "Its lease ran out: the worker died, or lost the database.",
  });
  await apply(context, row.key, change);
  await announce(context);
  if (change.state !== "abandoned") return;
  const folded = await rowsFoldedInto(context.db, [row.key]);
  await onExhausted?.(toItem({ ...row, ...change }, folded, context.now()), context.db);
}
