import { setTimeout } from "node:timers/promises";
import { describeDatabases, needs, newDatabase } from "@pr-review-agent/harness/support";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connect, item, no, setUp } from "./support.ts";

// Far longer than a test may take, so a wake-up that is lost fails it.
const slow = { tickSeconds: 3600, leaseSeconds: 3600 };

async function asleep(queue, options = {}) {
  const woke = queue.waitForWork(options).then(() => "woke");
  expect(await Promise.race([woke, setTimeout(100, "asleep")])).toBe("asleep");
  return { woke };
}

async function nextClaim(queue) {
  for (;;) {
    const claim = await queue.claim();
    if (claim) return claim;
    await queue.waitForWork();
  }
}

describeDatabases((dialect) => {
  test("an item that arrives between a claim and the wait is not slept through", async () => {
    const { queue, add } = await setUp(dialect, { ...slow, listen: undefined });
    expect(await queue.claim()).toBeUndefined();
    await add("a");
    await queue.waitForWork();
    expect((await queue.claim()).key).toBe("a");
  });

  test("a worker gets an item from a slow transaction, whether it fell asleep before or during it", async () => {
    const { store, queue } = await setUp(dialect, { ...slow, listen: undefined });
    const workers = [(await asleep(queue)).woke.then(() => queue.claim())];
    await store.db.transaction().execute(async (trx) => {
      await queue.within(trx).add(item("a"));
      await queue.within(trx).add(item("b"));
      workers.push(queue.waitForWork().then(() => queue.claim()));
      await setTimeout(100);
    });
    expect((await Promise.all(workers)).map(({ key }) => key).sort()).toEqual(["a", "b"]);
  });

  test("a new item wakes only the workers that take its kind", async () => {
    const { queue, add } = await setUp(dialect, { ...slow, listen: undefined });
    const { woke } = await asleep(queue, { filter: { kinds: ["post"] } });
    await add("a", { kind: "review" });
    expect(await Promise.race([woke, setTimeout(100, "asleep")])).toBe("asleep");
    await add("b", { kind: "post" });
    expect(await woke).toBe("woke");
  });

  test("a freed lane, a wake and a reopening each end the wait", async () => {
    const { queue, add } = await setUp(dialect, { ...slow, listen: undefined });
    const wakes = async (change) => {
      const { woke } = await asleep(queue);
      await change();
      expect(await woke).toBe("woke");
    };
    await add("first", { lane: "1-1" });
    await add("second", { lane: "1-1" });
    const first = await queue.claim();
    await wakes(() => queue.abandon(first, "no"));
    await queue.claim({ admit: () => no(Infinity) });
    await wakes(() => queue.wake());
    await queue.complete(await queue.claim());
    await wakes(() => queue.reopen("first"));
  });

  test("the wait ends when an item's time comes, and when a lease runs out", async () => {
    const { store, queue } = await connect(await newDatabase(dialect), {
      ...slow,
      leaseSeconds: 0.2,
      listen: undefined,
    });
    await queue.add(item("a", { notBefore: store.now() + 200 }));
    expect(await nextClaim(queue)).toMatchObject({ key: "a", attempts: 0 });
    expect(await nextClaim(queue)).toMatchObject({ key: "a", attempts: 1 });
  });

  test("items of another kind don't keep a worker awake, and a signal ends its wait", async () => {
    const { queue, add } = await setUp(dialect, { ...slow, listen: undefined });
    await add("review");
    const shutdown = new AbortController();
    const options = { filter: { kinds: ["post"] }, signal: shutdown.signal };
    const { woke } = await asleep(queue, options);
    shutdown.abort();
    expect(await woke).toBe("woke");
    await queue.waitForWork(options);
  });

  test("the tick finds what another process added without a word", async () => {
    const { location, queue } = await setUp(dialect, { tickSeconds: 0.1, listen: undefined });
    const other = await connect(location);
    const claimed = nextClaim(queue);
    await setTimeout(50);
    await other.queue.add(item("a"));
    expect((await claimed).key).toBe("a");
  });
});

describe.runIf(needs("postgres"))("across hosts", () => {
  test("a new item wakes a worker by NOTIFY", async () => {
    const location = await newDatabase("postgres");
    const poller = await connect(location);
    const heard = vi.fn();
    const listen = (channel, onNotify) => poller.store.listen(channel, () => heard(onNotify()));
    const { queue } = await connect(location, { ...slow, listen });
    onTestFinished(queue.close);
    // The listener calls back once when it has connected.
    await queue.waitForWork();
    expect(heard).toHaveBeenCalledTimes(1);

    const { woke } = await asleep(queue);
    await poller.queue.add(item("a"));
    expect(await woke).toBe("woke");
  });
});
