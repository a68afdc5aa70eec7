import { createGovernor, type Governor, migrations, type RunRequest } from "@pr-review-agent/governor";
import type { Dialect, Store } from "@pr-review-agent/store";
import { sql } from "kysely";
import type { Figure } from "../figure.ts";
import { afterFilling, onEachDatabase, scratchStore, slowdown, withNumbers } from "../scratch-stores.ts";

const NOW = Date.parse("2030-01-15T12:00:00Z");
const SPAN_MS = 4 * 3_600_000;
const [REPOS, REQUESTERS, TOKENS] = [50, 100, 10];

const request: RunRequest = {
  ...{ key: "new", repo: "repo-1", repoId: 1, requester: "requester-1", requesterId: 1 },
  ...{ automatic: true, outsider: true, engine: "api", mode: "full" },
};

/** Rows as settling writes them, each at a time of its own in the last four hours, so all lie in every window. */
async function fill(store: Store, rows: number): Promise<void> {
  const at = sql`${sql.lit(NOW - SPAN_MS)} + n * ${sql.lit(Math.floor(SPAN_MS / rows))}`;
  const numbers = withNumbers(0, rows - 1);
  const tokens = sql.lit(TOKENS);
  await sql`${numbers} insert into governor_ledger (kind, reservation_id, at, key, repo, requester, engine, mode, tokens,
      micro_usd, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, usage_confidence)
    select 'settled', n, ${at}, 'key-' || n, 'repo-' || (n % ${sql.lit(REPOS)}),
      'requester-' || (n % ${sql.lit(REQUESTERS)}), 'api', 'full', ${tokens}, ${tokens}, ${tokens}, 0, 0, 0, 'exact'
    from numbers`.execute(store.db);

  const kinds = { everyone: 1, repo: REPOS, requester: REQUESTERS };
  for (const [kind, count] of Object.entries(kinds)) {
    for (let id = 0; id < count; id++) {
      const account = count === 1 ? kind : `${kind}:id:${id}`;
      await sql`${withNumbers(1, rows / count)} insert into governor_totals (account, at, tokens, micro_usd, runs)
        select ${account}, ${at}, runs * ${tokens}, runs * ${tokens}, runs
        from (select n as runs, (n - 1) * ${sql.lit(count)} + ${sql.lit(id)} as n from numbers) as own`.execute(
        store.db,
      );
      if (count === 1) continue;
      await store.db
        .insertInto("governor_accounts")
        .values({ id: account, kind, name: `${kind}-${id}` })
        .execute();
    }
  }
  await afterFilling(store);
}

/** Every window and share is on, with this many times the room that the rows take. */
function governorOf(store: Store, rows: number, room: number): Governor {
  const cap = rows * TOKENS * room;
  const settings = {
    ...{ enabled: true, maxRunTokens: TOKENS, sessionTokens: cap, dailyTokens: cap, weeklyTokens: cap },
    ...{ perContributorPct: 50, perRepoPct: 50, outsidersPct: 25, monthlyUsd: cap / 1e6 },
    prices: { input: 1, output: 1, cacheRead: 0.1, cacheWrite: 1 },
  };
  return createGovernor({ ...store, settings, now: () => NOW });
}

async function filled(
  dialect: Dialect,
  rows: number,
): Promise<Record<"roomy" | "full", Governor> & AsyncDisposable> {
  const store = await scratchStore(dialect, migrations);
  await fill(store, rows);
  const roomy = governorOf(store, rows, 100);
  const [session] = await roomy.windows();
  if (session?.used !== rows * TOKENS)
    throw new Error(`The window holds ${session?.used} tokens, not all ${rows} rows.`);
  return { roomy, full: governorOf(store, rows, 0.5), [Symbol.asyncDispose]: store[Symbol.asyncDispose] };
}

async function refused(governor: Governor): Promise<void> {
  if ((await governor.reserve(request)).ok) throw new Error("A run was admitted to a full window.");
}

async function admitted(governor: Governor, input?: number): Promise<void> {
  const answer = await governor.reserve(request);
  if (!answer.ok) throw new Error(answer.refusal.sentence);
  if (input === undefined) return;
  await governor.settle(answer.reservation, {
    input,
    output: 0,
    cacheRead: 0,
    cacheWrite: 0,
    confidence: "exact",
  });
}

function page(governor: Governor): Promise<unknown> {
  return Promise.all([
    governor.windows(),
    governor.breaker(),
    governor.spendPerDay(),
    governor.costBy("repo"),
    governor.costBy("requester"),
    governor.costByKeys(Array.from({ length: 50 }, (_, index) => `key-${index}`)),
  ]);
}

async function measure(dialect: Dialect): Promise<Figure[]> {
  await using small = await filled(dialect, 1000);
  await using large = await filled(dialect, 1_000_000);
  const compare = (what: string, atMost: number, work: (side: typeof small) => unknown): Promise<Figure> =>
    slowdown(
      { name: `${dialect}: ${what} with a million ledger rows, against a thousand`, target: { atMost } },
      101,
      {
        small: () => work(small),
        large: () => work(large),
      },
    );
  return [
    await compare("all reports", 3, ({ roomy }) => page(roomy)),
    await compare("a refusal", 2, ({ full }) => refused(full)),
    await compare("admission and settling", 2, ({ roomy }) => admitted(roomy, TOKENS)),
    // Last, since it leaves its reservations open.
    await compare("admission", 2, ({ roomy }) => admitted(roomy)),
  ];
}

export function run(): Promise<Figure[]> {
  return onEachDatabase(measure);
}
