import { type Kysely, type RawBuilder, sql } from "kysely";
import type { ItemState } from "./items.ts";
import type { Database } from "./types.ts";

/** A bigint is a string on a stock pg pool. */
type Big = number | string;

export interface ItemRow {
  /** Counts up with no gaps, so the highest is the number of items. */
  id: Big;
  key: string;
  lane: string;
  group_name: string;
  kind: string;
  priority: number;
  fold_hash: string | null;
  /** A folded row is written with the row that it names, so it shows the same state, attempts and reason. */
  folded_into: string | null;
  payload: string | null;
  state: ItemState;
  attempts: number;
  reason: string | null;
  /** Only while pending, or PostgreSQL's planner would take finished items for due ones. */
  not_before: Big | null;
  wakeable: number;
  claim_id: string | null;
  lease_until: Big | null;
  added_at: Big;
  finished_at: Big | null;
}

export interface Tables {
  queue_items: ItemRow;
  queue_turns: { group_name: string; priority: number; turn: Big };
}

export type QueueDb = Kysely<Tables>;

/** A literal, since the planner can't match a parameter to a partial index. */
export function inState(state: ItemState): RawBuilder<boolean> {
  return sql<boolean>`state = ${sql.lit(state)}`;
}

async function createTables(db: Database): Promise<void> {
  // Every index but the keys' is partial, so that finished items cost a claim nothing.
  const statements = [
    sql`create table queue_items (
      id bigint primary key,
      key text not null unique,
      lane text not null,
      group_name text not null,
      kind text not null,
      priority integer not null,
      fold_hash text,
      folded_into text,
      payload text,
      state text not null,
      attempts integer not null,
      reason text,
      not_before bigint,
      wakeable integer not null,
      claim_id text,
      lease_until bigint,
      added_at bigint not null,
      finished_at bigint
    )`,
    sql`create index queue_pending on queue_items (not_before, id) where state = 'pending'`,
    sql`create index queue_foldable on queue_items (fold_hash) where state = 'pending' and fold_hash is not null`,
    sql`create index queue_claimed on queue_items (lane) where state = 'claimed'`,
    sql`create index queue_abandoned on queue_items (finished_at, id) where state = 'abandoned'`,
    sql`create index queue_folded on queue_items (folded_into) where folded_into is not null`,
    sql`create index queue_purgeable on queue_items (finished_at)
      where finished_at is not null and payload is not null`,
    sql`create table queue_turns (
      group_name text not null,
      priority integer not null,
      turn bigint not null,
      primary key (group_name, priority)
    )`,
  ];
  for (const statement of statements) await statement.execute(db);
}

export const migrations = { owner: "queue", steps: [createTables] };
