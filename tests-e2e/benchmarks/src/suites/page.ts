import { type Stage, setStage } from "@pr-review-agent/harness/command";
import { migrations } from "@pr-review-agent/queue";
import type { Dialect, Store } from "@pr-review-agent/store";
import { sql } from "kysely";
import type { Figure } from "../figure.ts";
import { fillHistory, TOKENS_PER_RUN } from "../page/history.ts";
import { dialects, scratchStore, slowdown } from "../scratch-stores.ts";

const ROUNDS = 101;
const paths = {
  "The page": "/",
  "The list of runs": "/runs",
  "A run's page": "/runs/0-50-opened",
  "The metrics": "/metrics",
};

async function locationOf({ db, dialect }: Store): Promise<Stage["database"]> {
  const query =
    dialect === "sqlite"
      ? sql`select file as name from pragma_database_list`
      : sql`select current_database() as name`;
  const [{ name }] = (await query.execute(db)).rows as [{ name: string }];
  if (dialect === "sqlite") return { path: name };
  return { url: Object.assign(new URL(process.env.TEST_POSTGRES_URL ?? ""), { pathname: name }).href };
}

async function load(url: string): Promise<string> {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}.`);
  return reply.text();
}

async function serve(stage: Stage, store: Store, runs: number): Promise<string> {
  await stage.github.addRepo("acme/shop");
  await stage.configure({ server: { listen: "127.0.0.1:0" }, poll: { min_seconds: 600, max_seconds: 600 } });
  await stage.once();
  await fillHistory(store, runs);
  const { url } = await (await stage.start()).logged("listening");
  const page = await load(url);
  for (const text of [`${(runs * TOKENS_PER_RUN).toLocaleString("en-US")} tokens`, "2 things need a person"])
    if (!page.includes(text)) throw new Error(`The page for ${runs} runs lacks "${text}".`);
  return url;
}

async function measure(dialect: Dialect): Promise<Figure[]> {
  await using few = await scratchStore(dialect, migrations);
  await using many = await scratchStore(dialect, migrations);
  await using smallStage = await setStage({ database: await locationOf(few) });
  await using largeStage = await setStage({ database: await locationOf(many) });
  const [small, large] = [await serve(smallStage, few, 100), await serve(largeStage, many, 100_000)];

  const figures: Figure[] = [];
  for (const [name, path] of Object.entries(paths)) {
    const figure = { name: `${name} on ${dialect}, 100,000 runs against 100`, target: { atMost: 3 } };
    figures.push(
      await slowdown(figure, ROUNDS, { small: () => load(small + path), large: () => load(large + path) }),
    );
  }
  return figures;
}

export async function run(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const dialect of dialects()) figures.push(...(await measure(dialect)));
  return figures;
}
