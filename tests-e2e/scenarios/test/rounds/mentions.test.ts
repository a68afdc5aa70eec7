import { until } from "@pr-review-agent/harness/command";
import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { finds, holdModel, runShop, watchShop } from "../running-shop.ts";
import { posted, reactions } from "../shop.ts";

describeDatabases((dialect) => {
  test("three mentions in a burst give one review, and a description asked with them is written too", async () => {
    const shop = await watchShop({ dialect });
    const description = { kind: "fix", summary: "Mends the cart.", changes: [], how_to_test: "Buy." };
    shop.model.setScript(({ raw }) =>
      raw.includes("how_to_test") ? { answer: description } : finds(["Alpha"]),
    );
    const pull = await shop.openPull();
    const words = ["@claude review", "@claude", "@claude describe", "@Claude Review"];
    const mentions = words.map((text) => pull.comment("maintainer", text));
    await shop.once();

    expect(mentions.map(reactions)).toEqual(Array(4).fill(["eyes"]));
    expect(posted(pull)).toEqual([
      expect.stringContaining("1. Alpha"),
      expect.stringContaining("Mends the cart."),
    ]);
    expect(shop.model.requests).toHaveLength(2);
  });
});

test("a stranger can't dismiss, and a number that was never given gets a notice", async () => {
  const shop = await runShop({ model: { script: [finds(["Alpha"]), finds()] } });
  const pull = await shop.openPull();
  await shop.ask(pull);

  const strangers = pull.comment("stranger", "@claude dismiss 1 not a fault");
  const unknown = await shop.ask(pull, "dismiss 7 not a fault");
  expect(unknown.replies).toEqual([expect.stringContaining("no open finding numbered 7")]);
  expect(reactions(unknown.mention)).toEqual(["eyes"]);
  expect(reactions(strangers)).toEqual([]);
  expect((await shop.ask(pull)).reply).toContain("1. Alpha");
});

test("help is free, and waits neither for a worker nor for the review that is running", async () => {
  const shop = await runShop({ config: { worker: { count: 1 } } });
  const release = holdModel(shop.model);
  const pull = await shop.openPull();
  pull.comment("maintainer", "@claude review");
  await shop.model.waitForRequests(1);

  pull.comment("maintainer", "@claude help");
  expect(await until("the help", () => posted(pull)[0])).toContain("`@claude review full`");
  release();
  await shop.idle();
  expect(posted(pull)).toHaveLength(2);
  expect(await shop.ledger()).toHaveLength(1);
});
