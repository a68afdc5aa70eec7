import type { Kysely } from "kysely";
import type { BreakerReport, Outcome, Verdict } from "./breaker.ts";
import type { BudgetSettings } from "./settings.ts";
import type {
  Cost,
  LedgerEntry,
  Mode,
  ReservationRef,
  Reserved,
  RunRequest,
  Usage,
  WindowReport,
} from "./spending.ts";

export type Dialect = "sqlite" | "postgres";

// biome-ignore lint/suspicious/noExplicitAny: the caller's other tables are unknown here
export type Database = Kysely<any>;

export interface GovernorOptions {
  db: Database;
  dialect: Dialect;
  /** A function is asked on every call, so the settings can be reloaded. */
  settings: BudgetSettings | (() => BudgetSettings);
  /** How long a reservation lasts unless it is renewed. 60 by default. */
  reservationSeconds?: number;
  /** How long the breaker first stays open in an outage; at a usage limit, five times that. 60 by default. */
  breakerSeconds?: number;
  /** A clock that all hosts share. By default the server's on PostgreSQL, and this host's on SQLite. */
  now?: () => number;
  log?: { warn(fields: object, message: string): void };
}

export interface Reports {
  /** The windows that aren't per requester or per repository. */
  windows(): Promise<WindowReport[]>;
  breaker(): Promise<BreakerReport>;
  /** All that was settled from a time on; by default, ever. */
  total(options?: { since?: number }): Promise<Cost>;
  /** The last 30 days by default, oldest first, as `2026-01-31` in UTC. Today is the last. */
  spendPerDay(options?: { days?: number }): Promise<(Cost & { day: string })[]>;
  /** Most tokens first. By default the top 20 of all time. */
  costBy(
    what: "repo" | "requester",
    options?: { since?: number; limit?: number },
  ): Promise<(Cost & { name: string })[]>;
  /** All attempts of a key together. A key that has spent nothing isn't in the map. */
  costByKeys(keys: readonly string[]): Promise<Map<string, Cost>>;
  /** Entries, the last written first. 100 by default. */
  ledger(options?: { key?: string; limit?: number }): Promise<LedgerEntry[]>;
}

export interface Governor extends Reports {
  /** The same API in the caller's transaction. */
  within(trx: Database): Governor;
  /** Reserves `maxRunTokens` if all of it fits in every window. Sweeps first. Throws on settings that have problems. */
  reserve(request: RunRequest): Promise<Reserved>;
  /** False once the reservation has expired or is settled. */
  renew(reservation: ReservationRef): Promise<boolean>;
  /** Stores the most that the run can have used after its next request, and renews. On false, don't send it. */
  storeBound(reservation: ReservationRef, tokens: number): Promise<boolean>;
  /**
   * Replaces a reservation by its usage or, with none given, by its stored bound. False if that was done before.
   * `actual` corrects what wasn't known at admission.
   */
  settle(
    reservation: ReservationRef,
    usage?: Usage,
    actual?: { mode?: Mode; model?: string },
  ): Promise<boolean>;
  /** Settles expired reservations at their stored bounds. Resolves to their number. */
  sweep(): Promise<number>;
  /** Tells the breaker how the provider treated a run. Call it with the settle, or before. */
  recordOutcome(run: { key: string }, outcome: Outcome): Promise<Verdict>;
  /** For an operator who has mended the cause. */
  closeBreaker(): Promise<void>;
}
