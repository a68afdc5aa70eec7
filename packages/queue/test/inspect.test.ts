import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { drain, item, no, setUp } from "./support.ts";

describeDatabases((dialect) => {
  test("listings say why each item waits or was abandoned", async () => {
    const { queue, add, clock } = await setUp(dialect);
    const start = clock.now;
    for (const key of ["gave up first", "gave up last", "running", "refused"]) await add(key);
    for (const reason of ["locked", "too large"]) {
      clock.now += 1;
      await queue.abandon(await queue.claim(), reason);
    }
    await queue.claim();
    await queue.claim({ admit: () => no(start + 9000) });
    await add("post", { kind: "post" });

    expect(await queue.list("pending")).toMatchObject([
      { key: "post", reason: undefined, notBefore: start + 2 },
      { key: "refused", reason: "no budget", notBefore: start + 9000, addedAt: start },
    ]);
    expect(await queue.list("claimed")).toMatchObject([{ key: "running", leaseUntil: start + 60_002 }]);
    expect(await queue.list("abandoned", { limit: Infinity })).toMatchObject([
      { key: "gave up last", reason: "too large", finishedAt: start + 2 },
      { key: "gave up first", reason: "locked", finishedAt: start + 1 },
    ]);
    expect(await queue.list("abandoned", { limit: 1, offset: 1 })).toMatchObject([{ key: "gave up first" }]);
    expect(await queue.list("pending", { filter: { kinds: ["post"] } })).toMatchObject([{ key: "post" }]);
  });

  test("activity tells what is due or claimed from what only waits", async () => {
    const { queue, add, clock } = await setUp(dialect);
    expect(await queue.counts()).toEqual({ pending: 0, claimed: 0, done: 0, abandoned: 0 });
    await add("a", { notBefore: clock.now + 1 });
    expect(await queue.activity()).toEqual({ due: false, claimed: false });
    clock.now += 1;
    expect(await queue.activity()).toEqual({ due: true, claimed: false });
    await queue.claim();
    expect(await queue.activity()).toEqual({ due: false, claimed: true });
    expect(await queue.activity({ kinds: ["post"] })).toEqual({ due: false, claimed: false });
  });

  test("a purge drops the payloads of old finished items, and their keys still absorb repeats", async () => {
    const { queue, add, clock } = await setUp(dialect);
    await add("old");
    await queue.abandon(await queue.claim(), "locked");
    await add("waiting", { notBefore: Infinity });
    clock.now += 1000;
    await add("recent");
    await drain(queue);

    expect(await queue.purge({ finishedBefore: clock.now })).toBe(1);
    expect(await queue.purge({ finishedBefore: clock.now })).toBe(0);
    expect(await queue.get("old")).toMatchObject({
      state: "abandoned",
      payload: undefined,
      reason: "locked",
    });
    expect([(await queue.get("waiting")).payload, (await queue.get("recent")).payload]).toEqual([
      "waiting",
      "recent",
    ]);
    expect(await add("old")).toBe(false);
    expect(await queue.reopen("old")).toBe("purged");
  });

  test("a purge goes on past its first batch", async () => {
    const { store, queue, add, clock } = await setUp(dialect);
    await store.db.transaction().execute(async (trx) => {
      for (let index = 0; index < 1000; index++) {
        await queue.within(trx).add(item(`push ${index}`, { lane: "1-1", foldKey: "review" }));
      }
    });
    await drain(queue);
    clock.now += 1;
    await add("last");
    await drain(queue);
    expect(await queue.purge({ finishedBefore: clock.now + 1 })).toBe(1001);
  });
});
