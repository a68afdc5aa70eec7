import { type Generated, type Kysely, sql } from "kysely";
import type { Confidence, LedgerEntry, Mode } from "./spending.ts";
import type { Database, Dialect } from "./types.ts";

/** A bigint is a string on a stock pg pool. */
export type Big = number | string;

export interface ReservationRow {
  id: string;
  /** An orphaned one is kept until its holder comes back. A settled one is deleted. */
  state: "open" | "orphaned";
  /** JSON. */
  request: string;
  /** JSON. Those of the admission, which a reload must not change for a run under way. */
  prices: string | null;
  ceiling: Big;
  bound: Big;
  /** 1 if it was let through an open breaker. */
  probe: number;
  expires_at: Big;
  orphaned_at: Big | null;
}

export interface LedgerRow {
  kind: LedgerEntry["kind"];
  reservation_id: string;
  at: Big;
  key: string;
  repo: string;
  requester: string;
  engine: string;
  model: string | null;
  mode: Mode;
  tokens: Big;
  micro_usd: Big | null;
  input_tokens: Big;
  output_tokens: Big;
  cache_read_tokens: Big;
  cache_write_tokens: Big;
  usage_confidence: Confidence;
}

export type GovernorDb = Kysely<{
  governor_reservations: ReservationRow;
  governor_ledger: LedgerRow & { id: Generated<Big> };
  governor_accounts: { id: string; kind: "repo" | "requester"; name: string };
  governor_totals: { account: string; at: Big; tokens: Big; micro_usd: Big; runs: Big };
  governor_breaker: { state: string };
}>;

async function createTables(db: Database, dialect: Dialect): Promise<void> {
  const sqlite = dialect === "sqlite";
  const statements = [
    sql`create table governor_reservations (
      id text primary key,
      state text not null,
      request text not null,
      prices text,
      ceiling bigint not null,
      bound bigint not null,
      probe integer not null,
      expires_at bigint not null,
      orphaned_at bigint
    )`,
    sql`create index governor_open on governor_reservations (state)`,
    sql`create table governor_ledger (
      id ${sql.raw(sqlite ? "integer" : "bigserial")} primary key,
      kind text not null,
      reservation_id text not null,
      at bigint not null,
      key text not null,
      repo text not null,
      requester text not null,
      engine text not null,
      model text,
      mode text not null,
      tokens bigint not null,
      micro_usd bigint,
      input_tokens bigint not null,
      output_tokens bigint not null,
      cache_read_tokens bigint not null,
      cache_write_tokens bigint not null,
      usage_confidence text not null
    )`,
    sql`create index governor_ledger_key on governor_ledger (key)`,
    sql`create table governor_accounts (id text primary key, kind text not null, name text not null)`,
    sql`create table governor_totals (
      account text not null,
      at bigint not null,
      tokens bigint not null,
      micro_usd bigint not null,
      runs bigint not null,
      primary key (account, at)
    ) ${sql.raw(sqlite ? "without rowid" : "")}`,
    sql`create index governor_totals_tokens on governor_totals (account, tokens, at)`,
    sql`create index governor_totals_usd on governor_totals (account, micro_usd, at)`,
    sql`create table governor_breaker (state text not null)`,
    sql`insert into governor_breaker values ('{"failedKeys":[]}')`,
  ];
  for (const statement of statements) await statement.execute(db);
}

export const migrations = { owner: "governor", steps: [createTables] };
