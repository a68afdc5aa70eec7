import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { needs } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { runShop, watchShop } from "../running-shop.ts";
import { describeEngines, processesIn } from "./engines.ts";

const queue = { max_attempts: 2 };

/** Asks for a review that is to fail twice, and then to get one notice. */
async function expectFailure(shop, words) {
  const { key, replies } = await shop.ask(await shop.openPull());
  expect(replies).toEqual([expect.stringContaining(`**The review ${words}.**`)]);
  expect(await shop.item(key), words).toMatchObject({ state: "abandoned", attempts: 2 });
  expect(await shop.runOf(key)).toBeUndefined();
  expect(await shop.reservations()).toEqual([]);
  return key;
}

describeEngines((engine) => {
  test("each failure uses its attempts, is charged what was served, and ends in one notice of its kind", async () => {
    const shop = await runShop({ config: { engine, queue } });
    // In this order no three outages are in a row, so the breaker stays closed.
    const failures = [
      [{ error: 401 }, "failed (API status 401)"],
      [{ error: 429 }, "failed (API status 429)"],
      [{ error: 404 }, "failed (API status 404)"],
      [{ error: 500 }, "failed (API status 500)"],
      [{ text: "It looks fine to me." }, "failed"],
      [{ answer: { findings: "none" } }, "failed"],
    ];
    for (const [step, words] of failures) {
      const before = shop.model.total.budgetTokens;
      shop.model.setScript([step]);
      const charged = await shop.charged(await expectFailure(shop, words));
      const served = shop.model.total.budgetTokens - before;
      expect(served > 0).toBe(!step.error);
      // Each attempt is rounded up by itself.
      expect(charged - served, words).toBeOneOf(step.error ? [0] : [0, 1, 2]);
    }
    expect(await processesIn(shop.home)).toEqual([]);
  });

  test("a model that hangs runs out of time, and is charged at least what it served", async () => {
    const config = { engine: { ...engine, timeout_seconds: engine.kind === "api" ? 2 : 4 }, queue };
    const shop = await runShop({ config, model: { script: [{ hang: "midway" }] } });
    await expectFailure(shop, "ran out of time");
    expect(await shop.charged()).toBeGreaterThanOrEqual(shop.model.total.budgetTokens);
    expect(await processesIn(shop.home)).toEqual([]);
  });
});

test("a missing binary could not be started, costs nothing, and its path is only in the log", async () => {
  const shop = await runShop({ config: { engine: { kind: "claude", binary: "/nowhere/claude" }, queue } });
  await expectFailure(shop, "could not be started");
  expect((await shop.daemon.logged("the engine failed for good")).detail).toContain("/nowhere/claude");
  expect(shop.repo.comments("agent")[0].body).not.toContain("nowhere");
  expect(await shop.ledger()).toEqual([]);
});

test.runIf(needs("claude"))(
  "a secret that the engine prints to stderr is in no comment, log or table",
  async () => {
    const shop = await watchShop({ config: { queue } });
    // Short and in no known shape, so that only knowing it can hide it.
    const token = shop.github.token("agent", { value: "made-up-token" });
    const binary = join(shop.home, "leaky");
    const script = `#!/bin/sh
case "$1" in --help|--version) exec '${needs("claude")}' "$@";; esac
echo 'crashed with ${token} and ${shop.model.apiKey}' >&2
exit 1
`;
    await writeFile(binary, script, { mode: 0o755 });
    await shop.configure({ engine: { kind: "claude", binary, sandbox: "off" }, logging: { level: "debug" } });
    const daemon = await shop.start({ env: { GITHUB_TOKEN: token } });
    await expectFailure(shop, "could not be started");

    const { stderr } = await daemon.stop();
    expect(stderr).toContain("crashed with [secret] and ");
    const elsewhere = JSON.stringify([
      shop.repo.comments("agent")[0].body,
      await shop.query("select * from queue_items"),
    ]);
    expect(elsewhere).not.toContain("crashed with");
    for (const secret of [token, shop.model.apiKey]) expect(stderr).not.toContain(secret);
  },
);
