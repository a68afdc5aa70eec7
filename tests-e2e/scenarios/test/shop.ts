import { setStage } from "@pr-review-agent/harness/command";
import { newDatabase } from "@pr-review-agent/harness/support";
import Sqlite from "better-sqlite3";
import pg from "pg";
import { onTestFinished } from "vitest";

async function query(database, text) {
  if (database.path) {
    const file = new Sqlite(database.path, { timeout: 30_000 });
    try {
      const statement = file.prepare(text);
      return statement.reader ? statement.all() : statement.run();
    } finally {
      file.close();
    }
  }
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const client = new pg.Client({ connectionString: database.url, types });
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** A stage with the repository acme/shop, whose starting point has been set by a first poll. */
export async function openShop({
  dialect = "sqlite",
  files = { "cart.js": "let total = 0;\n" },
  repo: repoOptions,
  ...options
} = {}) {
  const stage = await setStage({ ...options, database: await newDatabase(dialect) });
  onTestFinished(stage.close);
  const repo = await stage.github.addRepo("acme/shop", { files, ...repoOptions });
  await stage.once();
  return {
    ...stage,
    repo,
    /** By somebody who isn't allowed, so nothing happens until a mention. */
    openPull: (changed = { "cart.js": "let total = 1;\n" }, more = {}) =>
      repo.openPull({ user: "contributor", files: changed, ...more }),
    query: (text) => query(stage.database, text),
    ledger: () => query(stage.database, "select * from governor_ledger order by id"),
  };
}

/** The bodies that the agent has posted to a pull request. */
export const posted = (pull) => pull.comments("agent").map(({ body }) => body);

export const reactions = (touched) => touched.reactions.map(({ content }) => content);
