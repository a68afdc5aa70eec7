import { sql } from "kysely";
import type { GovernorDb } from "./schema.ts";
import type { BudgetSettings } from "./settings.ts";
import type { GovernorOptions } from "./types.ts";

// The store and the queue take this same lock, which leaves no lock order to get wrong.
const ADVISORY_LOCK = 0x70_72_61_00;

export interface Context extends Pick<GovernorOptions, "dialect" | "log"> {
  db: GovernorDb;
  settings(): BudgetSettings;
  reservationMs: number;
  breakerMs: number;
  now(): number;
  server: { aheadMs: number };
}

function toMs(name: string, seconds = 60): number {
  if (Number.isFinite(seconds) && seconds > 0) return Math.ceil(seconds * 1000);
  throw new RangeError(`The governor's ${name} must be a number above 0, not ${seconds}.`);
}

export function createContext({ db, dialect, log, settings, now, ...options }: GovernorOptions): Context {
  const server = { aheadMs: 0 };
  return {
    db,
    dialect,
    log,
    server,
    settings: typeof settings === "function" ? settings : () => settings,
    reservationMs: toMs("reservationSeconds", options.reservationSeconds),
    breakerMs: toMs("breakerSeconds", options.breakerSeconds),
    now: () => Math.floor(now?.() ?? Date.now() + server.aheadMs),
  };
}

async function lockPostgres({ db, server }: Context): Promise<void> {
  const {
    rows: [row],
  } = await sql<{ now: string; isolation: string }>`
    select extract(epoch from clock_timestamp()) * 1000 as now, current_setting('transaction_isolation') as isolation
    from pg_advisory_xact_lock(${sql.lit(ADVISORY_LOCK)})`.execute(db);
  if (row?.isolation !== "read committed") {
    throw new Error(
      "The governor needs a read committed transaction: a snapshot would hide what others reserve.",
    );
  }
  server.aheadMs = Number(row.now) - Date.now();
}

/** Runs under the governor's lock: in the transaction that the context is bound to, else in a new one. */
export async function locked<Result>(
  context: Context,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const { db, dialect } = context;
  if (!db.isTransaction) {
    const builder =
      dialect === "sqlite" ? db.transaction() : db.transaction().setIsolationLevel("read committed");
    return builder.execute((trx) => locked({ ...context, db: trx }, work));
  }
  // On SQLite any write takes the write lock, which a plain BEGIN doesn't.
  await (dialect === "sqlite"
    ? sql`delete from governor_breaker where 0`.execute(db)
    : lockPostgres(context));
  return work(context);
}
