import { setTimeout } from "node:timers/promises";
import { nextInLine } from "./candidates.ts";
import { type Context, locked } from "./context.ts";
import { expireLease, firstExpired } from "./expire.ts";
import type { Claim } from "./items.ts";
import { findRow, rowsFoldedInto, toItem } from "./rows.ts";
import type { ItemRow } from "./schema.ts";
import { take } from "./take.ts";
import { apply, pending } from "./transitions.ts";
import type { Admission, ClaimOptions } from "./types.ts";

const MAX_OFFERS_PER_LOCK = 50;
const MAX_LOCK_MS = 25;
// SQLite's lock has no waiting line, so another process gets it only in a gap.
const GAP_MS = 5;
const MIN_WAIT_MS = 1000;

interface Search<Payload, Value> extends ClaimOptions<Payload, Value> {
  /** Fixed at the start, so that items which come due again can't keep the search from those behind them. */
  dueAt?: number;
  /** The item whose callback is running, to be blamed if that throws. */
  asking?: ItemRow;
}

type Step<Payload, Value> = Claim<Payload, Value> | "more" | undefined;

async function offer<Payload, Value>(
  context: Context,
  search: Search<Payload, Value>,
): Promise<Step<Payload, Value>> {
  const { db, now } = context;
  search.dueAt ??= now();
  const rows = await nextInLine(db, search.dueAt, search.filter, MAX_OFFERS_PER_LOCK);
  if (rows.length === 0) return undefined;
  const folded = await rowsFoldedInto(
    db,
    rows.map(({ key }) => key),
  );
  const deadline = performance.now() + MAX_LOCK_MS;

  for (const row of rows) {
    search.asking = row;
    const answer = search.admit
      ? await search.admit(toItem(row, folded, now()), db)
      : ({ admitted: true, value: undefined } as Admission<Value>);
    if (!answer.admitted) {
      // A time that has passed would have the item offered again and again, without a pause.
      const notBefore = answer.notBefore > now() ? answer.notBefore : now() + MIN_WAIT_MS;
      await apply(context, row.key, pending({ ...answer, notBefore, wakeable: answer.wakeable ?? true }));
    }
    search.asking = undefined;
    if (answer.admitted) return take(context, row, answer);
    if (performance.now() > deadline) return "more";
  }
  return rows.length === MAX_OFFERS_PER_LOCK ? "more" : undefined;
}

async function step<Payload, Value>(
  context: Context,
  search: Search<Payload, Value>,
): Promise<Step<Payload, Value>> {
  const expired = await firstExpired(context);
  if (!expired) return offer(context, search);
  search.asking = expired;
  await expireLease(context, expired, search.onExhausted);
  search.asking = undefined;
  return "more";
}

/** An item whose callback throws every time would otherwise stop the whole queue. */
async function postpone(context: Context, { key, state, claim_id }: ItemRow): Promise<void> {
  const row = await findRow(context.db, key);
  if (row?.state !== state || row.claim_id !== claim_id || row.folded_into !== null) return;
  const later = context.now() + Math.max(context.retryMs, MIN_WAIT_MS);
  const wait = { notBefore: later, reason: "Deciding whether it may start failed with an error." };
  await apply(context, key, state === "claimed" ? { lease_until: later } : pending(wait));
}

export async function claim<Payload, Value>(
  outer: Context,
  options: ClaimOptions<Payload, Value>,
): Promise<Claim<Payload, Value> | undefined> {
  const search: Search<Payload, Value> = { ...options };
  try {
    while (!options.signal?.aborted) {
      const result = await locked(outer, (context) => step(context, search));
      if (result !== "more") return result;
      await setTimeout(GAP_MS);
    }
    return undefined;
  } catch (error) {
    const { asking } = search;
    // If this fails too, the database is at fault, and the first error says so.
    if (asking) await locked(outer, (context) => postpone(context, asking)).catch(() => {});
    throw error;
  }
}
