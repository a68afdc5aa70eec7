import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { keyOf, numberedLines, runShop } from "../running-shop.ts";
import { posted } from "../shop.ts";

const MINUTE = 60_000;

test("a size cap and the pre-flight each cost nothing, and get one notice with the setting and how to ask again", async () => {
  const shop = await runShop({ config: { budget: { max_changed_lines: 100, max_run_tokens: "30k" } } });
  const refusals = [
    [{ "big.js": numberedLines(101) }, /101.*100.*budget\.max_changed_lines/],
    [{ "package-lock.json": "{}\n" }, /budget\.excluded_paths/],
    [{ "wide.js": numberedLines(100, "wide ".repeat(80)) }, /30,000.*budget\.max_run_tokens/],
  ];
  for (const [files, sentence] of refusals) {
    const { replies } = await shop.ask(await shop.openPull(files));
    expect(replies).toEqual([expect.stringMatching(sentence)]);
    expect(replies[0]).toContain("`@claude review`");
  }
  expect((await shop.ask(shop.repo.pulls[0])).replies).toEqual([expect.stringMatching(refusals[0][1])]);
  expect(shop.model.requests).toEqual([]);
  expect(await shop.ledger()).toEqual([]);
  expect(await shop.reservations()).toEqual([]);
});

test("with the checks alone, a description is answered by a notice that it needs a model", async () => {
  const shop = await runShop({ config: { engine: { kind: "checks" } } });
  const { replies } = await shop.ask(await shop.openPull(), "describe");
  expect(replies).toEqual([expect.stringContaining("need a model")]);
});

describeDatabases((dialect) => {
  test("a mention that has waited ten minutes, or an automatic review a day, is told once that it is queued", async () => {
    const shop = await runShop({ dialect, config: { budget: { enabled: false } } });
    const asked = await shop.openPull();
    const unasked = await shop.openPull(undefined, { user: "maintainer" });
    const mention = asked.comment("maintainer", "@claude review");
    await shop.handled(mention, unasked);
    async function noticesAfter(minutes) {
      await shop.query(`update queue_items set added_at = ${Date.now() - minutes * MINUTE}`);
      await shop.reload({});
      await shop.idle();
      return [asked, unasked].map((pull) => posted(pull).length);
    }

    expect(await noticesAfter(8)).toEqual([0, 0]);
    const waiting = await shop.item(keyOf(mention));
    expect(waiting.not_before).toBe(waiting.added_at + 10 * MINUTE);
    expect(await noticesAfter(11)).toEqual([1, 0]);
    expect(await noticesAfter(25 * 60)).toEqual([1, 1]);

    await shop.reload({ budget: { enabled: true } });
    await shop.idle();
    for (const pull of [asked, unasked]) {
      expect(posted(pull)).toEqual([
        expect.stringMatching(/^The review is queued\D*\n/),
        expect.stringContaining("round 1"),
      ]);
    }
  });
});
