import { createQueue, migrations, type Queue } from "@pr-review-agent/queue";
import type { Dialect, Store } from "@pr-review-agent/store";
import { sql } from "kysely";
import { type Figure, median, milliseconds, timeRatio } from "../figure.ts";
import { afterFilling, onEachDatabase, scratchStore, slowdown, withNumbers } from "../scratch-stores.ts";

const ROUNDS = 201;
const HOUR_MS = 3_600_000;

/** Finished and deferred items of 500 repositories. */
async function fill(store: Store, finished: number, deferred: number): Promise<Queue<unknown>> {
  const isDone = sql`n <= ${sql.lit(finished)}`;
  const [now, later] = [sql.lit(store.now()), sql.lit(store.now() + HOUR_MS)];
  await sql`${withNumbers(1, finished + deferred)}
    insert into queue_items (id, key, lane, group_name, kind, priority, fold_hash, payload, state, attempts,
      not_before, wakeable, added_at, finished_at)
    select n, 'old-' || n, 'lane-' || n, 'repo-' || (n % 500), 'review', n % 3, 'fold-' || n, '{"pull":1}',
      case when ${isDone} then 'done' else 'pending' end, 0, case when ${isDone} then null else ${later} + n end, 1,
      ${now}, case when ${isDone} then ${now} end
    from numbers`.execute(store.db);
  const queue = createQueue({ ...store, leaseSeconds: 3600 });
  await afterFilling(store);
  return queue;
}

/** Times the claim alone: adding its item and completing it are left out. */
async function claimTime(queue: Queue<unknown>, round: number): Promise<number> {
  const key = `new-${round}`;
  await queue.add({ key, lane: key, group: `repo-${round}`, kind: "review", foldKey: "review", payload: {} });
  const start = performance.now();
  const claim = await queue.claim({ admit: () => ({ admitted: true, value: 1 }) });
  const time = performance.now() - start;
  if (claim?.key !== key) throw new Error(`Claimed ${claim?.key} instead of ${key}.`);
  await queue.complete(claim);
  return time;
}

function status(queue: Queue<unknown>): Promise<unknown> {
  return Promise.all([queue.counts(), queue.list("pending"), queue.list("claimed"), queue.list("abandoned")]);
}

/** Wakes every deferred item and refuses them all, while another writer keeps asking for the lock. */
async function refuseAll(name: string, queue: Queue<unknown>): Promise<Figure> {
  const woken = await queue.wake();
  const waits: number[] = [];
  let searching = true;
  const search = milliseconds(() =>
    queue.claim({ admit: () => ({ admitted: false, notBefore: Infinity, reason: "no budget" }) }),
  ).finally(() => (searching = false));
  while (searching) {
    waits.push(await milliseconds(() => queue.renew({ key: "none", claimId: "none" })));
    await new Promise((resolve) => setTimeout(resolve, 3));
  }
  return {
    name: `${name}: refusing ${woken.toLocaleString("en-US")} due items, each`,
    value: (await search) / woken,
    unit: "ms",
    detail: `another writer waited ${Math.max(...waits).toFixed(0)} ms at most`,
  };
}

async function measure(dialect: Dialect): Promise<Figure[]> {
  await using smallStore = await scratchStore(dialect, migrations);
  await using largeStore = await scratchStore(dialect, migrations);
  await using finishedStore = await scratchStore(dialect, migrations);
  const small = await fill(smallStore, 100, 100);
  const large = await fill(largeStore, 100_000, 10_000);
  const mostlyFinished = await fill(finishedStore, 100_000, 100);

  const times = { small: [] as number[], large: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    times.small.push(await claimTime(small, round));
    times.large.push(await claimTime(large, round));
  }
  return [
    {
      name: `${dialect}: a claim with 100,000 finished and 10,000 deferred items, against 100 of each`,
      ...timeRatio(median(times.large), median(times.small)),
      target: { atMost: 2 },
    },
    await slowdown(
      { name: `${dialect}: counts and listings with 100,000 finished items, against 100` },
      101,
      {
        small: () => status(small),
        large: () => status(mostlyFinished),
      },
    ),
    await refuseAll(dialect, mostlyFinished),
    await refuseAll(dialect, large),
  ];
}

export function run(): Promise<Figure[]> {
  return onEachDatabase(measure);
}
