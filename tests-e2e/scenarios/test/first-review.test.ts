import { reviewAnswer, until } from "@pr-review-agent/harness/command";
import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { openShop, posted, reactions } from "./shop.ts";

const finding = {
  severity: "major",
  title: "The total starts at one",
  body: "Ask @claude review again.",
  path: "cart.js",
  line: 1,
};

describeDatabases((dialect) => {
  test("a mention gives one 👀, one model run, one ledger entry and one comment, and nothing more later", async () => {
    const shop = await openShop({
      dialect,
      model: { script: [{ read: "cart.js" }, { answer: reviewAnswer([finding]) }] },
    });
    const { github, model } = shop;
    const pull = await shop.openPull();
    const daemon = await shop.start();
    const mention = pull.comment("maintainer", "@claude review");
    await until("the review", () => posted(pull).length > 0);

    const polls = () =>
      github.requestsTo({ method: "GET", route: "GET /repos/{owner}/{repo}/issues/comments" }).length;
    const before = polls();
    await until("three more polls", () => polls() >= before + 3);
    expect((await daemon.stop()).status).toBe(0);
    await shop.once();

    expect(reactions(mention)).toEqual(["eyes"]);
    expect(github.requestsTo({ kind: "rest", method: "POST" })).toHaveLength(2);
    expect(model.requests.map(({ turn }) => turn)).toEqual([0, 1]);
    expect((await shop.ledger()).map(({ tokens }) => tokens)).toEqual([model.total.budgetTokens]);
    expect(posted(pull)).toEqual([expect.stringContaining("The total starts at one")]);
    expect(posted(pull)[0]).toContain(pull.headSha.slice(0, 7));
  });

  test("an allowed person's new pull request is reviewed unasked, by the checks at no cost", async () => {
    const shop = await openShop({
      dialect,
      config: { engine: { kind: "checks" }, budget: { enabled: false } },
    });
    const pull = await shop.openPull(
      { "cart.test.js": `it.${"only"}("adds", () => {});\n` },
      { user: "maintainer" },
    );
    await shop.once();

    expect(reactions(pull)).toEqual(["eyes"]);
    expect(posted(pull)).toEqual([expect.stringContaining("cart.test.js")]);
    expect(await shop.ledger()).toEqual([]);
    expect(shop.model.requests).toEqual([]);
  });

  test("a stranger's pull request and a stranger's mention give nothing", async () => {
    const shop = await openShop({ dialect });
    (await shop.openPull()).comment("stranger", "@claude review");
    await shop.once();

    expect(shop.github.requestsTo({ method: "POST" })).toEqual([]);
    expect(shop.model.requests).toEqual([]);
  });
});
