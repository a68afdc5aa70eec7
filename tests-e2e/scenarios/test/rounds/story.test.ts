import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { finds, runShop } from "../running-shop.ts";
import { reactions } from "../shop.ts";

const numbered = (body) => [...body.matchAll(/^(?:#### |\*\*)(\d+\. \w+)/gm)].map(([, title]) => title);

describeDatabases((dialect) => {
  test("a pull request is remembered through a fixup, a dismissal, a rebase and a new base", async () => {
    const shop = await runShop({ dialect });
    const { repo, model, ask } = shop;
    await repo.setBranch("stack");
    await repo.commit({ "below.js": "fromTheStack();\n" }, { branch: "stack" });
    const pull = await shop.openPull({ "cart.js": "firstDraft();\n" }, { base: "stack" });

    model.setScript([finds(["Alpha", "Beta", "Gamma", "Delta"])]);
    const first = await ask(pull);
    expect(numbered(first.reply)).toEqual(["1. Alpha", "2. Beta", "3. Gamma", "4. Delta"]);
    expect(first.prompt).toContain("firstDraft");
    expect(first.prompt).not.toContain("fromTheStack");

    await pull.push({ "fix.js": "theFixup();\n" });
    const dismissal = await ask(pull, "dismiss 4 it is meant so");
    expect(reactions(dismissal.mention).sort()).toEqual(["+1", "eyes"]);
    expect(dismissal.replies).toEqual([]);

    model.setScript([finds(["Epsilon"], [{ number: 2, status: "fixed" }])]);
    const second = await ask(pull);
    expect(second.prompt).toContain("theFixup");
    expect(second.prompt).not.toContain("firstDraft");
    expect(second.reply).toContain("round 2");
    expect(numbered(second.reply)).toEqual(["1. Alpha", "3. Gamma", "5. Epsilon"]);

    model.setScript([
      { answer: { kind: "fix", summary: "Mends the cart.", changes: [], how_to_test: "Buy." } },
    ]);
    const description = await ask(pull, "describe");
    expect(description.prompt).toContain("firstDraft");
    expect(description.replies).toEqual([expect.stringContaining("Mends the cart.")]);
    model.setScript([{ answer: { answer: "Because of refunds." } }]);
    const question = await ask(pull, "ask why is the total signed?");
    expect(question.prompt).toContain("why is the total signed?");
    expect(question.replies).toEqual([expect.stringContaining("Because of refunds.")]);

    await repo.commit({ "later.js": "laterOnTheStack();\n" }, { branch: "stack" });
    await pull.rebase();
    const third = await ask(pull);
    expect(third.sent).toEqual([]);
    expect(third.reply).toMatch(new RegExp(`^.*round 3.*${pull.headSha.slice(0, 7)}`));
    expect(third.reply).toContain("Nothing reviewable changed");
    expect(numbered(third.reply)).toEqual(["1. Alpha", "3. Gamma", "5. Epsilon"]);

    await pull.retarget("main");
    model.setScript([finds(["Zeta"])]);
    const fourth = await ask(pull);
    expect(fourth.prompt).toContain("fromTheStack");
    expect(fourth.prompt).toContain("laterOnTheStack");
    expect(numbered(fourth.reply)).toEqual(["1. Alpha", "3. Gamma", "5. Epsilon", "6. Zeta"]);

    const modes = (await shop.ledger()).map(({ mode }) => mode);
    expect(modes).toEqual(["full", "incremental", "describe", "ask", "incremental"]);
    expect(await shop.charged()).toBe(model.total.budgetTokens);
  });
});
