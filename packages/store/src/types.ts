import type { Kysely } from "kysely";

export type Dialect = "sqlite" | "postgres";

// biome-ignore lint/suspicious/noExplicitAny: the tables belong to the callers, who narrow this type
export type Database = Kysely<any>;

/** One owner's tables. Steps are only ever appended: a store remembers how many it has had. */
export interface MigrationSet {
  owner: string;
  steps: readonly ((db: Database, dialect: Dialect) => Promise<void>)[];
}

export interface Store {
  /** Its transactions run one at a time, across every process that shares the store. */
  db: Database;
  dialect: Dialect;
  /** Epoch milliseconds on a clock that all hosts of this store share. */
  now(): number;
  /** Calls back on each PostgreSQL `NOTIFY`, and after a reconnection. SQLite has none. Returns the way to stop. */
  listen(channel: string, onNotify: () => void): () => void;
  close(): Promise<void>;
}

export interface Log {
  warn(fields: object, message: string): void;
}
