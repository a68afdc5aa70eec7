import { until } from "@pr-review-agent/harness/command";
import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { finds, runShop, watchShop } from "../running-shop.ts";
import { posted, reactions } from "../shop.ts";

test("`owner/*` watches each repository under its overrides, but for one that is left out", async () => {
  const shop = await watchShop();
  const files = { "cart.js": "\n" };
  const [till, attic] = [
    await shop.github.addRepo("acme/till", { files }),
    await shop.github.addRepo("acme/attic", { files }),
  ];
  await shop.configure({
    github: { repos: ["acme/*", "!acme/attic"] },
    overrides: {
      "acme/*": { budget: { max_changed_lines: 2 } },
      "acme/till": { triggers: { handle: "teller" }, budget: { max_changed_lines: 100 } },
    },
  });
  await shop.once();

  const pulls = [];
  for (const repo of [shop.repo, till, attic])
    pulls.push(await repo.openPull({ files: { "new.js": "1\n2\n3\n" } }));
  const mentions = pulls.map((pull) =>
    ["@claude", "@teller"].map((text) => pull.comment("maintainer", text)),
  );
  await shop.once();

  expect(mentions.map((both) => both.map(reactions))).toEqual([
    [["eyes"], []],
    [[], ["eyes"]],
    [[], []],
  ]);
  expect(pulls.map(posted)).toEqual([
    [expect.stringContaining("budget.max_changed_lines")],
    [expect.stringContaining("round 1")],
    [],
  ]);
});

describeDatabases((dialect) => {
  test("a repository that is renamed during a review keeps its rounds and its overrides", async () => {
    const shop = await runShop({
      dialect,
      config: { overrides: { "acme/shop": { publish: { locations: "links" } } } },
    });
    const pull = await shop.openPull();
    shop.model.setScript(() => {
      shop.repo.rename("acme/store");
      return finds([{ severity: "major", title: "Alpha", body: "It matters.", path: "cart.js", line: 1 }]);
    });
    expect((await shop.ask(pull)).replies).toEqual([expect.stringContaining("/acme/store/blob/")]);

    shop.model.setScript([finds()]);
    await pull.push({ "fix.js": "theFixup();\n" });
    const second = await shop.ask(pull);
    expect(second.replies).toEqual([
      expect.stringMatching(/round 2.*only what changed.*1\. Alpha.*\/acme\/store\/blob\//s),
    ]);
    const names = async () => (await shop.query("select distinct repo from runs")).map(({ repo }) => repo);
    await until("the runs to have the new name", async () => (await names()).join() === "acme/store");
  });
});
