import { expect, test } from "vitest";
import { finds, numberedLines, readsUntilWrapUp, runShop } from "../running-shop.ts";
import { reactions } from "../shop.ts";

test("a round that stopped early, a dry run and a dropped review make no later round skip code", async () => {
  const shop = await runShop({
    config: { budget: { max_run_tokens: "60k" }, publish: { post_superseded: false } },
  });
  const { model, ask } = shop;
  const pull = await shop.openPull({ "cart.js": "readInFull();\n" });
  await ask(pull);

  await pull.push({ "a.js": "stoppedEarly();\n" });
  model.setScript(readsUntilWrapUp);
  expect((await ask(pull)).reply).toContain("stopped early");

  await pull.push({ "b.js": "dryRun();\n" });
  model.setScript([finds()]);
  await shop.reload({ publish: { dry_run: true } });
  expect((await ask(pull)).replies).toEqual([]);
  await shop.reload({ publish: { dry_run: false } });

  await pull.push({ "c.js": "dropped();\n" });
  model.setScript(() => pull.push({ "d.js": "meanwhile();\n" }).then(() => finds()));
  const dropped = await ask(pull);
  expect(dropped.replies).toEqual([]);
  expect(reactions(dropped.mention)).toEqual(["eyes", "confused"]);

  model.setScript([finds()]);
  const { prompt } = await ask(pull);
  for (const code of ["stoppedEarly()", "dryRun()", "dropped()", "meanwhile()"])
    expect(prompt).toContain(code);
  expect(prompt).not.toContain("readInFull");
});

test("`review full`, and a focus when nothing has changed, read the whole pull request", async () => {
  const shop = await runShop();
  const pull = await shop.openPull({ "cart.js": "firstDraft();\n" });
  await shop.ask(pull);

  await pull.push({ "fix.js": "theFixup();\n" });
  expect((await shop.ask(pull, "review full")).prompt).toMatch(/firstDraft.*theFixup/s);

  await pull.push({ "package-lock.json": "{}\n" });
  const focused = await shop.ask(pull, "look at the rounding");
  expect(focused.prompt).toMatch(/firstDraft.*look at the rounding/s);
  expect(focused.reply).not.toContain("Nothing reviewable changed");
});

test("a small fixup is reviewed when the pull request has grown past the caps", async () => {
  const shop = await runShop({
    config: { budget: { max_changed_lines: 50 }, publish: { locations: "inline" } },
  });
  const pull = await shop.openPull({ "big.js": numberedLines(45) });
  await shop.ask(pull);

  await pull.push({ "fix.js": numberedLines(10, "fixup") });
  const second = await shop.ask(pull);
  expect(second.prompt).toContain("fixup 10");
  expect(second.reply).toContain("round 2");
  expect((await shop.ask(pull, "review full")).reply).toContain("budget.max_changed_lines");
});
