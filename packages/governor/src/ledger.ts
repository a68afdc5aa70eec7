import { accountsCharged, type Stored } from "./reservations.ts";
import type { GovernorDb, LedgerRow } from "./schema.ts";
import type { Confidence, LedgerEntry, TokenCounts, Usage } from "./spending.ts";
import { addToTotals } from "./totals.ts";
import { budgetTokens, MICROS_PER_USD, priceOf, worstPrice } from "./units.ts";
import { accountsOf } from "./windows.ts";

export interface Charge {
  counts: TokenCounts;
  confidence: Confidence;
  microUsd: number | undefined;
}

/** Which kinds of token were used is not known, so they are written down as output. */
export function chargeAtBound({ bound, prices }: Stored): Charge {
  const counts = { input: 0, output: bound, cacheRead: 0, cacheWrite: 0 };
  return { counts, confidence: "unknown", microUsd: prices && worstPrice(bound, prices) };
}

export function chargeFor(usage: Usage, { prices }: Stored): Charge {
  const whole = (name: keyof TokenCounts): number => {
    if (Number.isFinite(usage[name]) && usage[name] >= 0) return Math.ceil(usage[name]);
    throw new RangeError(
      `A usage's ${name} must be a number of tokens, not ${usage[name]}; nothing was settled.`,
    );
  };
  const counts = {
    input: whole("input"),
    output: whole("output"),
    cacheRead: whole("cacheRead"),
    cacheWrite: whole("cacheWrite"),
  };
  const { confidence, usd = Number.NaN } = usage;
  const reported = Number.isFinite(usd) && usd >= 0 ? Math.round(usd * MICROS_PER_USD) : undefined;
  return { counts, confidence, microUsd: prices ? priceOf(counts, prices) : reported };
}

/** A charge of nothing leaves no entry. */
export async function append(
  db: GovernorDb,
  { id, request }: Stored,
  { kind, at }: Pick<LedgerEntry, "kind" | "at">,
  { counts, confidence, microUsd }: Charge,
): Promise<void> {
  if (budgetTokens(counts) === 0) return;
  const signed = (amount: number): number => (kind === "reversal" ? 0 - amount : amount);
  const tokens = signed(budgetTokens(counts));
  const { key, repo, requester, engine, model, mode } = request;
  await db
    .insertInto("governor_ledger")
    .values({
      ...{ kind, reservation_id: id, at, key, repo, requester, engine, model, mode, tokens },
      micro_usd: microUsd === undefined ? null : signed(microUsd),
      input_tokens: signed(counts.input),
      output_tokens: signed(counts.output),
      cache_read_tokens: signed(counts.cacheRead),
      cache_write_tokens: signed(counts.cacheWrite),
      usage_confidence: confidence,
    })
    .execute();
  await addToTotals(db, accountsCharged(request), at, {
    tokens,
    micro_usd: signed(microUsd ?? 0),
    runs: signed(1),
  });

  const accounts = accountsOf(request);
  await db
    .insertInto("governor_accounts")
    .values([
      { id: accounts.repo, kind: "repo", name: repo },
      { id: accounts.requester, kind: "requester", name: requester },
    ])
    .onConflict((conflict) =>
      conflict.column("id").doUpdateSet(({ ref }) => ({ name: ref("excluded.name") })),
    )
    .execute();
}

export function toEntry(row: LedgerRow): LedgerEntry {
  const { kind, key, repo, requester, engine, mode } = row;
  return {
    ...{ kind, key, repo, requester, engine, mode },
    model: row.model ?? undefined,
    reservationId: row.reservation_id,
    at: Number(row.at),
    tokens: Number(row.tokens),
    usd: row.micro_usd === null ? undefined : Number(row.micro_usd) / MICROS_PER_USD,
    usage: {
      input: Number(row.input_tokens),
      output: Number(row.output_tokens),
      cacheRead: Number(row.cache_read_tokens),
      cacheWrite: Number(row.cache_write_tokens),
    },
    confidence: row.usage_confidence,
  };
}
