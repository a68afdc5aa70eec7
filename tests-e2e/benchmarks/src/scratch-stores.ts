import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Dialect, type MigrationSet, openStore, type Store } from "@pr-review-agent/store";
import { type RawBuilder, sql } from "kysely";
import { type Figure, sideBySide } from "./figure.ts";

const server = process.env.TEST_POSTGRES_URL;

export const dialects: Dialect[] = server ? ["sqlite", "postgres"] : ["sqlite"];

async function administer(serverUrl: string, statement: RawBuilder<unknown>): Promise<void> {
  const url = new URL(serverUrl);
  // Opening a store makes a table, which mustn't stay in the server's own database.
  url.searchParams.set("options", "-c search_path=pg_temp");
  const admin = await openStore({ url: url.href, migrations: [] });
  await statement.execute(admin.db).finally(admin.close);
}

/** An empty store that is removed when it is disposed of. */
export async function scratchStore(dialect: Dialect, set: MigrationSet): Promise<Store & AsyncDisposable> {
  if (dialect === "sqlite" || !server) {
    const dir = await mkdtemp(join(tmpdir(), "pra-bench-"));
    const store = await openStore({ path: join(dir, "store.db"), migrations: [set] });
    return { ...store, [Symbol.asyncDispose]: () => store.close().then(() => rm(dir, { recursive: true })) };
  }
  const name = `bench_${randomUUID().replaceAll("-", "")}`;
  await administer(server, sql`create database ${sql.id(name)}`);
  const url = new URL(server);
  url.pathname = name;
  const store = await openStore({ url: url.href, migrations: [set] });
  const drop = (): Promise<void> => administer(server, sql`drop database ${sql.id(name)} with (force)`);
  return { ...store, [Symbol.asyncDispose]: () => store.close().then(drop) };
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
  return {
    ...figure,
    value: large / small,
    unit: "×",
    detail: `${large.toFixed(2)} ms against ${small.toFixed(2)} ms`,
  };
}
