import { randomUUID } from "node:crypto";
import { join } from "node:path";
import pg from "pg";
import { describe, onTestFinished } from "vitest";
import { needs } from "./needs.ts";
import { scratchDir } from "./scratch.ts";

export type Dialect = "sqlite" | "postgres";

/** Declares a suite once for each database. */
export function describeDatabases(suite: (dialect: Dialect) => void): void {
  describe("on SQLite", () => suite("sqlite"));
  describe.runIf(needs("postgres"))("on PostgreSQL", () => suite("postgres"));
}

async function administer(url: string, statement: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** Where an empty database is, until the running test ends. */
export async function newDatabase(dialect: Dialect): Promise<{ path: string } | { url: string }> {
  if (dialect === "sqlite") return { path: join(await scratchDir(), "store.db") };
  const server = needs("postgres");
  if (!server) throw new Error("Guard this test with describeDatabases or needs('postgres').");
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await administer(server, `create database ${name}`);
  onTestFinished(() => administer(server, `drop database ${name} with (force)`));
  const url = new URL(server);
  url.pathname = name;
  return { url: url.href };
}
