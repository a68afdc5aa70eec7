import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { drain, setUp } from "./support.ts";

describeDatabases((dialect) => {
  test("priority decides first, and then age", async () => {
    const { queue, add } = await setUp(dialect);
    await add("old automatic");
    await add("old mention", { priority: 1 });
    await add("new automatic");
    await add("new mention", { priority: 1 });
    await add("post", { priority: 2 });
    expect(await drain(queue)).toEqual([
      "post",
      "old mention",
      "new mention",
      "old automatic",
      "new automatic",
    ]);
  });

  test("groups take turns, and one that arrives late goes next", async () => {
    const { queue, add } = await setUp(dialect);
    for (const key of ["a1", "a2", "a3", "a4", "a5", "b1", "b2"]) await add(key, { group: key[0] });
    expect([(await queue.claim()).key, (await queue.claim()).key]).toEqual(["a1", "b1"]);
    await add("c1", { group: "c" });
    expect(await drain(queue)).toEqual(["c1", "a2", "b2", "a3", "a4", "a5"]);
  });

  test("a group's urgent items don't use up the turns of its other ones", async () => {
    const { queue, add } = await setUp(dialect);
    await add("a review", { group: "a" });
    await add("b review", { group: "b" });
    await add("a post", { group: "a", priority: 1 });
    expect(await drain(queue)).toEqual(["a post", "a review", "b review"]);
  });

  test("a claimed item holds its own lane and no other", async () => {
    const { queue, add } = await setUp(dialect);
    await add("first", { lane: "1-1" });
    const first = await queue.claim();
    await add("urgent", { lane: "1-1", priority: 9 });
    await add("elsewhere", { lane: "1-2" });
    expect(await drain(queue)).toEqual(["elsewhere"]);
    await queue.complete(first);
    expect(await drain(queue)).toEqual(["urgent"]);
  });

  test("a filter takes only the keys, lanes or kinds that it names", async () => {
    const { queue, add } = await setUp(dialect);
    await add("a");
    await add("b");
    await add("c", { lane: "7-1" });
    await add("d", { lane: "7-1", kind: "post" });
    await add("e", { kind: "post" });
    expect(await drain(queue, { filter: { keys: [] } })).toEqual([]);
    expect(await drain(queue, { filter: { keys: ["b", "unknown"] } })).toEqual(["b"]);
    expect(await drain(queue, { filter: { lanes: ["7-1"], kinds: ["post"] } })).toEqual(["d"]);
    expect(await drain(queue, { filter: { kinds: ["post"] } })).toEqual(["e"]);
    expect(await drain(queue)).toEqual(["a", "c"]);
  });
});
