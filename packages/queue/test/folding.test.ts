import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test, vi } from "vitest";
import { drain, no, setUp, yes } from "./support.ts";

const burst = { lane: "1-1", foldKey: "review" };
const foldedKeys = (item) => item.folded.map(({ key }) => key);

describeDatabases((dialect) => {
  test("a burst is one claim, which leaves out other requests, other lanes and later arrivals", async () => {
    const { queue, add, clock } = await setUp(dialect);
    await add("first", burst);
    await add("second", burst);
    await add("deferred", { ...burst, notBefore: clock.now + 9000 });
    await add("describe", { lane: "1-1", foldKey: "describe" });
    await add("unfoldable", { lane: "1-1" });
    await add("elsewhere", { lane: "1-2", foldKey: "review" });
    const claim = await queue.claim();
    await add("late", burst);

    expect(claim.folded).toEqual([
      { key: "second", payload: "second", addedAt: clock.now },
      { key: "deferred", payload: "deferred", addedAt: clock.now },
    ]);
    await queue.complete(claim);
    expect(await queue.get("second")).toMatchObject({ state: "done", foldedInto: "first" });
    clock.now += 9000;
    expect(await drain(queue)).toEqual(["describe", "unfoldable", "elsewhere", "late"]);
  });

  test("folded items stay with theirs through a release, an expiry, the last attempt and a reopening", async () => {
    const { queue, add, clock } = await setUp(dialect, { maxAttempts: 3 });
    await add("first", burst);
    await add("second", burst);
    await queue.release(await queue.claim(), { reason: "502" });
    expect(await queue.get("second")).toMatchObject({ state: "pending", reason: "502" });
    for (const attempts of [1, 2]) {
      clock.now += 60_000;
      expect(await queue.claim()).toMatchObject({ key: "first", attempts, folded: [{ key: "second" }] });
    }
    clock.now += 60_000;
    const onExhausted = vi.fn();
    await queue.claim({ onExhausted });
    expect(onExhausted.mock.calls.map(([item]) => [item.key, foldedKeys(item)])).toEqual([
      ["first", ["second"]],
    ]);
    expect((await queue.get("second")).state).toBe("abandoned");

    expect(await queue.reopen("second")).toBe("reopened");
    const claim = await queue.claim();
    expect(claim).toMatchObject({ key: "first", attempts: 0, folded: [{ key: "second" }] });
    await queue.abandon(claim, "too large");
    expect(await queue.get("second")).toMatchObject({ state: "abandoned", reason: "too large" });
  });

  test("an item that is folded brings along what was folded into it", async () => {
    const { queue, add } = await setUp(dialect);
    await add("opened", burst);
    await add("push", burst);
    await queue.release(await queue.claim(), { reason: "502" });
    await add("mention", { ...burst, priority: 1 });
    const claim = await queue.claim();
    expect([claim.key, foldedKeys(claim)]).toEqual(["mention", ["opened", "push"]]);
    await queue.complete(claim);
    expect(await queue.counts()).toEqual({ pending: 0, claimed: 0, done: 3, abandoned: 0 });
  });

  test("a mention that is folded into an automatic review keeps its priority, and admit sees it", async () => {
    const { queue, add } = await setUp(dialect);
    await add("older automatic", { kind: "other" });
    await add("automatic", burst);
    await add("mention", { ...burst, priority: 1 });
    const first = await queue.claim({
      admit: ({ key }) => (key === "mention" ? no(Infinity) : yes),
      filter: { kinds: ["review"] },
    });
    expect(first).toMatchObject({ key: "automatic", priority: 1 });
    await queue.releaseUnattempted(first);

    const admit = vi.fn(() => yes);
    expect(await drain(queue, { admit })).toEqual(["automatic", "older automatic"]);
    expect(foldedKeys(admit.mock.calls[0][0])).toEqual(["mention"]);
  });

  test("admit can keep new requests out of an item whose work is done already", async () => {
    const { queue, add } = await setUp(dialect);
    await add("first", burst);
    await add("second", burst);
    await queue.releaseUnattempted(await queue.claim());
    await add("new", burst);
    const claim = await queue.claim({ admit: () => ({ ...yes, fold: false }) });
    expect([claim.key, foldedKeys(claim)]).toEqual(["first", ["second"]]);
    await queue.complete(claim);
    expect(await drain(queue)).toEqual(["new"]);
  });

  test("a filter on a folded item's key finds the item that it was folded into", async () => {
    const { queue, add } = await setUp(dialect);
    await add("first", burst);
    await add("mine", burst);
    const claim = await queue.claim();
    expect(await queue.activity({ keys: ["mine"] })).toEqual({ due: false, claimed: true });
    await queue.releaseUnattempted(claim);
    expect(await drain(queue, { filter: { keys: ["mine"] } })).toEqual(["first"]);
  });
});
