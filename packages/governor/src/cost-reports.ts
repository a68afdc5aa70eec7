import { sql } from "kysely";
import type { Context } from "./context.ts";
import { toEntry } from "./ledger.ts";
import type { Big } from "./schema.ts";
import type { Cost } from "./spending.ts";
import { type Column, columns, spentAfter, totalAt } from "./totals.ts";
import type { Reports } from "./types.ts";
import { DAY_MS, MICROS_PER_USD } from "./units.ts";
import { EVERYONE } from "./windows.ts";

// Under both databases' limits on a query's parameters.
const KEYS_PER_QUERY = 1000;

function toCost(row: Partial<Record<Column, Big | bigint | null>>): Cost {
  return {
    tokens: Number(row.tokens),
    usd: Number(row.micro_usd ?? 0) / MICROS_PER_USD,
    runs: Number(row.runs),
  };
}

export function costReports({ db, now }: Context): Omit<Reports, "windows" | "breaker"> {
  return {
    async total({ since = 0 } = {}) {
      const spent = columns.map((column) => spentAfter(EVERYONE, column, Math.ceil(since) - 1).as(column));
      return toCost(await db.selectNoFrom(spent).executeTakeFirstOrThrow());
    },

    async spendPerDay({ days = 30 } = {}) {
      if (!Number.isInteger(days) || days < 1) {
        throw new RangeError(`The number of days must be a whole number above 0, not ${days}.`);
      }
      const first = (Math.floor(now() / DAY_MS) - days + 1) * DAY_MS;
      const midnights = Array.from({ length: days }, (_, day) => sql`(${sql.lit(first + day * DAY_MS)})`);
      const before = (column: Column, ms: number) =>
        totalAt(EVERYONE, column, sql`midnight + ${sql.lit(ms)} - 1`);
      const spent = columns.map(
        (column) => sql`${before(column, DAY_MS)} - ${before(column, 0)} as ${sql.id(column)}`,
      );
      const { rows } = await sql<Record<Column | "midnight", Big>>`
        with days(midnight) as (values ${sql.join(midnights)})
        select midnight, ${sql.join(spent)} from days order by midnight`.execute(db);
      return rows.map((row) => ({
        day: new Date(Number(row.midnight)).toISOString().slice(0, 10),
        ...toCost(row),
      }));
    },

    async costBy(what, { since = 0, limit = 20 } = {}) {
      const spent = (column: Column) =>
        spentAfter(sql.ref<string>("account.id"), column, Math.ceil(since) - 1).as(column);
      const top = db
        .selectFrom("governor_accounts as account")
        .select(["id", "name", spent("tokens")])
        .where("kind", "=", what)
        .orderBy("tokens", "desc")
        .orderBy("name")
        .limit(Math.min(limit, Number.MAX_SAFE_INTEGER));
      const rows = await db
        .selectFrom(top.as("account"))
        .select(["name", "tokens", spent("micro_usd"), spent("runs")])
        .orderBy("tokens", "desc")
        .orderBy("name")
        .execute();
      return rows.map((row) => ({ name: row.name, ...toCost(row) })).filter(({ tokens }) => tokens > 0);
    },

    async costByKeys(keys) {
      const costs = new Map<string, Cost>();
      // No key holds a NUL, and PostgreSQL would throw.
      const storable = keys.filter((key) => !key.includes("\0"));
      for (let start = 0; start < storable.length; start += KEYS_PER_QUERY) {
        const rows = await db
          .selectFrom("governor_ledger")
          .select(({ fn }) => ["key", fn.sum("tokens").as("tokens"), fn.sum("micro_usd").as("micro_usd")])
          .select(sql<Big>`sum(case kind when 'reversal' then -1 else 1 end)`.as("runs"))
          .where("key", "in", storable.slice(start, start + KEYS_PER_QUERY))
          .groupBy("key")
          .execute();
        for (const row of rows) if (Number(row.runs) > 0) costs.set(row.key, toCost(row));
      }
      return costs;
    },

    async ledger({ key, limit = 100 } = {}) {
      if (key?.includes("\0")) return [];
      const all = db.selectFrom("governor_ledger").selectAll();
      const query = key === undefined ? all : all.where("key", "=", key);
      const rows = await query
        .orderBy("id", "desc")
        .limit(Math.min(limit, Number.MAX_SAFE_INTEGER))
        .execute();
      return rows.map(toEntry);
    },
  };
}
