import { EventEmitter } from "node:events";
import { sql } from "kysely";
import type { QueueDb } from "./schema.ts";
import type { QueueOptions } from "./types.ts";

export const CHANNEL = "queue_items";
// The store and the governor take this same lock, which leaves no lock order to get wrong.
const ADVISORY_LOCK = 0x70_72_61_00;

export interface Context extends Pick<QueueOptions, "dialect" | "log"> {
  db: QueueDb;
  maxAttempts(kind: string): number;
  leaseMs: number;
  retryMs: number;
  tickMs: number;
  now(): number;
  clock: { aheadMs: number };
  events: EventEmitter<{ change: [kind?: string] }>;
}

function positive(name: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw new RangeError(`The queue's ${name} must be a number above 0, not ${value}.`);
}

function attemptLimits(usual: number, byKind: Record<string, number> = {}): Context["maxAttempts"] {
  const limits = new Map(Object.entries(byKind));
  for (const limit of [usual, ...limits.values()]) positive("maxAttempts", limit);
  return (kind) => limits.get(kind) ?? usual;
}

export function createContext(options: QueueOptions): Context {
  const { maxAttempts = 3, leaseSeconds = 60, retrySeconds = 30, tickSeconds = 5 } = options;
  const clock = { aheadMs: 0 };
  return {
    db: options.db,
    dialect: options.dialect,
    log: options.log,
    maxAttempts: attemptLimits(maxAttempts, options.maxAttemptsByKind),
    leaseMs: Math.ceil(positive("leaseSeconds", leaseSeconds) * 1000),
    retryMs: retrySeconds === 0 ? 0 : Math.ceil(positive("retrySeconds", retrySeconds) * 1000),
    tickMs: positive("tickSeconds", tickSeconds) * 1000,
    now: () => Math.floor(options.now?.() ?? Date.now() + clock.aheadMs),
    clock,
    events: new EventEmitter<{ change: [kind?: string] }>().setMaxListeners(0),
  };
}

async function lock({ db, dialect, clock }: Context): Promise<void> {
  if (dialect === "sqlite") {
    // Any write takes the write lock, which a plain BEGIN doesn't.
    await sql`delete from queue_turns where 0`.execute(db);
    return;
  }
  const { rows } = await sql<{ now: string; isolation: string }>`
    select extract(epoch from clock_timestamp()) * 1000 as now, current_setting('transaction_isolation') as isolation
    from pg_advisory_xact_lock(${sql.lit(ADVISORY_LOCK)})`.execute(db);
  clock.aheadMs = Number(rows[0]?.now) - Date.now();
  if (rows[0]?.isolation === "read committed") return;
  throw new Error(
    "The queue needs a read committed transaction: a snapshot would hide other workers' claims.",
  );
}

/** Runs under the queue's lock: in the transaction that the context is bound to, else in a new one. */
export async function locked<Result>(
  context: Context,
  work: (context: Context) => Promise<Result>,
): Promise<Result> {
  const { db, dialect } = context;
  if (db.isTransaction) {
    await lock(context);
    return work(context);
  }
  const transaction =
    dialect === "postgres" ? db.transaction().setIsolationLevel("read committed") : db.transaction();
  return transaction.execute((trx) => locked({ ...context, db: trx }, work));
}

/**
 * Wakes idle workers. Those of this process then wait for the lock, so they too look only after the commit.
 * With `kind`, the change matters only to those that take it.
 */
export async function announce({ db, dialect, events }: Context, kind?: string): Promise<void> {
  if (dialect === "postgres") await sql`notify ${sql.id(CHANNEL)}`.execute(db);
  events.emit("change", kind);
}
