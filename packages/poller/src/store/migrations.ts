import type { ColumnDefinitionBuilder } from "kysely";
import type { Database } from "../options.ts";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.primaryKey();
const zero = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().defaultTo(0);

async function createTables({ schema }: Database): Promise<void> {
  await schema
    .createTable("poller_sources")
    .addColumn("source", "text", key)
    .addColumn("listing", "text")
    .addColumn("error", "text")
    .execute();
  await schema
    .createTable("poller_repos")
    .addColumn("id", "bigint", key)
    .addColumn("name", "text", required)
    .addColumn("private", "integer", required)
    .addColumn("holder", "text")
    .addColumn("poll_requested", "integer", zero)
    .addColumn("last_poll_at", "bigint")
    .addColumn("next_poll_at", "bigint")
    .addColumn("error", "text")
    .addColumn("revision", "bigint", zero)
    .addColumn("cursors", "text")
    .execute();
  await schema
    .createTable("poller_hosts")
    .addColumn("id", "text", key)
    .addColumn("machine", "text", required)
    .addColumn("pid", "integer", required)
    .addColumn("expires_at", "bigint", required)
    .execute();
  await schema
    .createTable("poller_pulls")
    .addColumn("repo_id", "bigint", required)
    .addColumn("number", "bigint", required)
    .addColumn("state", "text", required)
    .addPrimaryKeyConstraint("poller_pulls_key", ["repo_id", "number"])
    .execute();
  await schema.createTable("poller_triggers").addColumn("key", "text", key).execute();
  await schema
    .createTable("poller_waiting")
    .addColumn("key", "text", key)
    .addColumn("repo_id", "bigint", required)
    .addColumn("candidate", "text", required)
    .addColumn("error", "text", required)
    .addColumn("first_at", "bigint", required)
    .addColumn("retry_at", "bigint", required)
    .execute();
  await schema
    .createIndex("poller_waiting_due")
    .on("poller_waiting")
    .columns(["repo_id", "retry_at"])
    .execute();
}

export const migrations = { owner: "poller", steps: [createTables] };
