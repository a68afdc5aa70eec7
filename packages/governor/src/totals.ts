import { type RawBuilder, sql } from "kysely";
import type { Big, GovernorDb } from "./schema.ts";
import type { Measure } from "./windows.ts";

// Each account has a running total for every time at which it spent. Any window is then the difference of two
// rows, however many entries lie between them.

const END_OF_TIME = Number.MAX_SAFE_INTEGER;

export type Column = Measure | "runs";
type Amounts = Record<Column, number>;

export const columns = ["tokens", "micro_usd", "runs"] as const;

/** An account's total up to and including a time. */
export function totalAt(
  account: string | RawBuilder<string>,
  column: Column,
  at: number | RawBuilder<number>,
): RawBuilder<Big> {
  return sql<Big>`coalesce((select totals.${sql.id(column)} from governor_totals as totals
    where totals.account = ${account} and totals.at <= ${at} order by totals.at desc limit 1), 0)`;
}

/** Many figures in one query. */
export async function readAll(db: GovernorDb, figures: readonly RawBuilder<Big | null>[]): Promise<number[]> {
  const row = await db
    .selectNoFrom(figures.map((figure, index) => figure.as(`f${index}`)))
    .executeTakeFirstOrThrow();
  return figures.map((_, index) => Number(row[`f${index}`]));
}

/** What an account has spent after a time. That includes what a host with a fast clock dated in the future. */
export function spentAfter(
  account: string | RawBuilder<string>,
  column: Column,
  after: number,
): RawBuilder<Big> {
  return sql<Big>`(${totalAt(account, column, END_OF_TIME)} - ${totalAt(account, column, after)})`;
}

/** When an account had spent an amount, counting from a time. */
export function timeOfSpending(
  account: string,
  measure: Measure,
  after: number,
  amount: number,
): RawBuilder<Big> {
  return sql<Big>`(select at from governor_totals
    where account = ${account} and ${sql.id(measure)} >= ${totalAt(account, measure, after)} + ${amount}
    order by ${sql.id(measure)}, at limit 1)`;
}

/** The time may be earlier than the last entry's: the totals after it move too. */
export async function addToTotals(
  db: GovernorDb,
  accounts: string[],
  at: number,
  amounts: Amounts,
): Promise<void> {
  const unchanged = accounts.map((account) => ({
    account,
    at,
    tokens: totalAt(account, "tokens", at),
    micro_usd: totalAt(account, "micro_usd", at),
    runs: totalAt(account, "runs", at),
  }));
  await db
    .insertInto("governor_totals")
    .values(unchanged)
    .onConflict((conflict) => conflict.columns(["account", "at"]).doNothing())
    .execute();
  await db
    .updateTable("governor_totals")
    .set((eb) => Object.fromEntries(columns.map((column) => [column, eb(column, "+", amounts[column])])))
    .where("account", "in", accounts)
    .where("at", ">=", at)
    .execute();
}
