import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { type Dialect, type MigrationSet, openStore, type Store } from "@pr-review-agent/store";
import { type RawBuilder, sql } from "kysely";
import { type Figure, sideBySide, timeRatio } from "./figure.ts";
import { scratchDir } from "./scratch-dir.ts";

const server = process.env.TEST_POSTGRES_URL;

/** Says so if there is no server. */
export async function onPostgres(measure: (dialect: Dialect) => Promise<Figure[]>): Promise<Figure[]> {
  if (server) return measure("postgres");
  console.log("Skipped the figures that need PostgreSQL: set TEST_POSTGRES_URL.\n");
  return [];
}

export async function onEachDatabase(measure: (dialect: Dialect) => Promise<Figure[]>): Promise<Figure[]> {
  return [...(await measure("sqlite")), ...(await onPostgres(measure))];
}

async function administer(serverUrl: string, statement: RawBuilder<unknown>): Promise<void> {
  const url = new URL(serverUrl);
  // Opening a store makes a table, which mustn't stay in the server's own database.
  url.searchParams.set("options", "-c search_path=pg_temp");
  const admin = await openStore({ url: url.href, migrations: [] });
  await statement.execute(admin.db).finally(admin.close);
}

type ScratchDatabase = { location: { path: string } | { url: string } } & AsyncDisposable;

/** Where an empty database is, until it is disposed of. */
export async function scratchDatabase(dialect: Dialect): Promise<ScratchDatabase> {
  if (dialect === "sqlite" || !server) {
    const dir = await scratchDir();
    return { ...dir, location: { path: join(dir.path, "store.db") } };
  }
  const name = `bench_${randomUUID().replaceAll("-", "")}`;
  await administer(server, sql`create database ${sql.id(name)}`);
  const url = new URL(server);
  url.pathname = name;
  const drop = (): Promise<void> => administer(server, sql`drop database ${sql.id(name)} with (force)`);
  return { location: { url: url.href }, [Symbol.asyncDispose]: drop };
}

/** An empty store that is removed when it is disposed of. */
export async function scratchStore(dialect: Dialect, set: MigrationSet): Promise<Store & ScratchDatabase> {
  const database = await scratchDatabase(dialect);
  const store = await openStore({ ...database.location, migrations: [set] });
  return {
    ...database,
    ...store,
    [Symbol.asyncDispose]: () => store.close().then(database[Symbol.asyncDispose]),
  };
}

/** Starts a statement with `numbers(n)`, which counts from one number to another. */
export function withNumbers(from: number, to: number): RawBuilder<unknown> {
  return sql`with recursive numbers(n) as (
    select cast(${sql.lit(from)} as bigint) union all select n + 1 from numbers where n < ${sql.lit(to)})`;
}

/** What autovacuum would have done while the rows came in. SQLite is left without statistics, as it is in use. */
export async function afterFilling({ db, dialect }: Store): Promise<void> {
  await (dialect === "postgres" ? sql`vacuum analyze` : sql`pragma wal_checkpoint(truncate)`).execute(db);
}

export async function slowdown(
  figure: Pick<Figure, "name" | "target">,
  rounds: number,
  sides: Record<"small" | "large", () => unknown>,
): Promise<Figure> {
  const { small, large } = await sideBySide(rounds, sides);
  return { ...figure, ...timeRatio(large, small) };
}
