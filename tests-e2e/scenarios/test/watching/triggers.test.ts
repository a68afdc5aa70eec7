import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { watchShop } from "../running-shop.ts";
import { posted, reactions } from "../shop.ts";

test("with `authors: anyone` strangers' new pull requests are reviewed within their share, and nothing else of theirs", async () => {
  const shop = await watchShop({
    config: { triggers: { authors: "anyone", on_push: true }, budget: { outsiders_pct: 10 } },
  });
  const [first, second] = [await shop.openPull(), await shop.openPull()];
  await shop.once();
  const [reviewed, waiting] = posted(first).length > 0 ? [first, second] : [second, first];
  expect(posted(waiting)).toEqual([]);
  expect((await shop.item(`${shop.repo.id}-${waiting.number}-opened`)).reason).toContain(
    "budget.outsiders_pct",
  );

  await reviewed.push({ "more.js": "more();\n" });
  const strangers = reviewed.comment("contributor", "@claude review");
  waiting.comment("maintainer", "@claude review");
  await shop.once();
  expect(reactions(strangers)).toEqual([]);
  expect([reviewed, waiting].map((pull) => posted(pull).length)).toEqual([1, 1]);
  expect(await shop.query("select key from queue_items where state != 'done'")).toEqual([]);
});

test("with `on_push`, pacing folds a burst of pushes into one round", async () => {
  const shop = await watchShop({
    config: { triggers: { on_push: true }, budget: { min_review_interval_seconds: 900 } },
  });
  const pull = await shop.openPull(undefined, { user: "maintainer" });
  await shop.once();
  for (const name of ["first", "second"]) {
    await pull.push({ [`${name}.js`]: `${name}Push();\n` });
    await shop.once();
  }
  expect(posted(pull)).toHaveLength(1);

  await shop.query("update runs set recorded_at = recorded_at - 900000");
  await shop.once();
  expect(posted(pull)).toEqual([expect.stringContaining("round 1"), expect.stringContaining("round 2")]);
  expect(shop.model.requests).toHaveLength(2);
  expect(shop.model.requests[1].text).toMatch(/firstPush.*secondPush/s);
});

describeDatabases((dialect) => {
  test("an inline and a conversation comment with the same id are two triggers, each with its own 👀", async () => {
    const shop = await watchShop({ dialect });
    const pulls = [await shop.openPull(), await shop.openPull()];
    shop.github.alignCommentIds();
    const conversation = pulls[0].comment("maintainer", "@claude review");
    const inline = pulls[1].inlineComment("maintainer", "@claude review", { path: "cart.js" });
    expect(inline.id).toBe(conversation.id);
    await shop.once();

    expect([conversation, inline].map(reactions)).toEqual([["eyes"], ["eyes"]]);
    expect(pulls.map((pull) => posted(pull).length)).toEqual([1, 1]);
  });
});
