import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test, vi } from "vitest";
import { drain, note, setUp } from "./support.ts";

describeDatabases((dialect) => {
  test("a lease lasts from its last renewal, and its end counts as an attempt", async () => {
    const { queue, add, clock } = await setUp(dialect, { leaseSeconds: 60 });
    await add("a");
    const claim = await queue.claim();
    clock.now += 50_000;
    await queue.renew(claim);
    clock.now += 59_999;
    expect(await queue.claim()).toBeUndefined();
    clock.now += 1;
    expect(await queue.claim()).toMatchObject({ key: "a", attempts: 1 });
  });

  test("the caller hears once, in the same transaction, of an item that killed its last worker", async () => {
    const { queue, add, clock, notes } = await setUp(dialect, { maxAttempts: 2 });
    const onExhausted = ({ payload, attempts }, trx) => note(trx, `${payload} after ${attempts}`);
    await add("killer");
    const claimed = [];
    for (let turn = 0; turn < 4; turn++) {
      claimed.push((await queue.claim({ onExhausted }))?.key);
      clock.now += 60_000;
    }
    expect(claimed).toEqual(["killer", "killer", undefined, undefined]);
    expect(await notes()).toEqual(["killer after 2"]);
    expect(await queue.get("killer")).toMatchObject({
      state: "abandoned",
      reason: expect.stringContaining("lease"),
    });
  });

  test("a kind with a number of attempts of its own outlasts the others", async () => {
    const { queue, add, clock } = await setUp(dialect, { maxAttempts: 1, maxAttemptsByKind: { post: 3 } });
    await add("review");
    await add("post", { kind: "post" });
    while (await queue.claim()) clock.now += 60_000;
    expect(await queue.get("review")).toMatchObject({ state: "abandoned", attempts: 1 });
    expect(await queue.get("post")).toMatchObject({ state: "abandoned", attempts: 3 });
  });

  test("a worker that only posts frees a lane that a dead reviewer holds", async () => {
    const { queue, add, clock } = await setUp(dialect);
    await add("review", { lane: "1-1" });
    await queue.claim();
    await add("post", { lane: "1-1", kind: "post" });
    clock.now += 60_000;
    expect(await drain(queue, { filter: { kinds: ["post"] } })).toEqual(["post"]);
  });

  test("a late worker can still end its item if nobody has taken the lease away", async () => {
    const { queue, add, clock } = await setUp(dialect);
    await add("a");
    const claim = await queue.claim();
    clock.now += 600_000;
    expect(await queue.complete(claim)).toBe(true);
  });

  test("when onExhausted throws, other items go on, and it is told again later", async () => {
    const { queue, add, clock } = await setUp(dialect, { maxAttempts: 1, retrySeconds: 30 });
    const onExhausted = vi.fn().mockRejectedValueOnce(new Error("a bug"));
    await add("killer");
    await queue.claim();
    await add("healthy");
    clock.now += 60_000;
    await expect(queue.claim({ onExhausted })).rejects.toThrow("a bug");
    expect(await drain(queue, { onExhausted })).toEqual(["healthy"]);
    expect(onExhausted).toHaveBeenCalledTimes(1);
    clock.now += 30_000;
    await queue.claim({ onExhausted });
    expect(onExhausted).toHaveBeenCalledTimes(2);
    expect((await queue.get("killer")).state).toBe("abandoned");
  });
});
