import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  PostgresAdapter,
  PostgresDriver,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type TransactionSettings,
} from "kysely";
import pg from "pg";
import { followDatabaseClock } from "./postgres-clock.ts";
import { listenTo } from "./postgres-listener.ts";
import type { Log, Store } from "./types.ts";

const TRANSACTION_LOCK = 0x70_72_61_00;
const CONNECT_TIMEOUT_MS = 10_000;
const FROZEN_HOST_TIMEOUT_MS = 10_000;
const QUERY_TIMEOUT_MS = 120_000;

// One lock for all transactions gives SQLite's semantics, and leaves no lock order to get wrong.
class SerialisedDriver extends PostgresDriver {
  override async beginTransaction(
    connection: DatabaseConnection,
    settings: TransactionSettings,
  ): Promise<void> {
    await super.beginTransaction(connection, { isolationLevel: "read committed", ...settings });
    try {
      await connection.executeQuery(CompiledQuery.raw(`select pg_advisory_xact_lock(${TRANSACTION_LOCK})`));
    } catch (error) {
      // Kysely rolls back only what began without an error, and the pool would reuse this connection.
      await connection.executeQuery(CompiledQuery.raw("rollback")).catch(() => {});
      throw error;
    }
  }
}

function numericTypes(): pg.TypeOverrides {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return types;
}

export async function openPostgres(url: string, log: Log | undefined): Promise<Store> {
  const config: pg.PoolConfig = {
    connectionString: url,
    types: numericTypes(),
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    // A host frozen inside a transaction would otherwise hold the lock against all the others.
    idle_in_transaction_session_timeout: FROZEN_HOST_TIMEOUT_MS,
  };
  const warn = (error: Error): void => log?.warn({ error: error.message }, "lost a connection to PostgreSQL");
  const pool = new pg.Pool(config);
  // An error event without a listener ends the process, and a client in use has none of the pool's.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", warn));

  const clock = await followDatabaseClock(pool).catch(async (error: unknown) => {
    await pool.end();
    throw error;
  });
  const db = new Kysely({
    dialect: {
      createDriver: () => new SerialisedDriver({ pool }),
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (kysely) => new PostgresIntrospector(kysely),
    },
  });
  const closing = new AbortController();

  return {
    db,
    dialect: "postgres",
    now: clock.now,
    listen(channel, onNotify) {
      const stopped = new AbortController();
      closing.signal.addEventListener("abort", () => stopped.abort(), { signal: stopped.signal });
      void listenTo({ config, channel, onNotify, onError: warn, signal: stopped.signal });
      return () => stopped.abort();
    },
    async close() {
      closing.abort();
      clock.stop();
      await db.destroy();
    },
  };
}
