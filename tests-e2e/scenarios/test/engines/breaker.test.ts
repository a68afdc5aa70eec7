import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { finds, keyOf, watchShop } from "../running-shop.ts";
import { posted } from "../shop.ts";
import { describeEngines } from "./engines.ts";

async function expectUsageLimitToHold(options) {
  const script = [{ read: "cart.js" }, { error: "usage_limit" }, finds()];
  const shop = await watchShop({ ...options, model: { script } });
  const pulls = [await shop.openPull(), await shop.openPull()];
  const first = pulls[0].comment("maintainer", "@claude review");
  await shop.once();
  const second = pulls[1].comment("maintainer", "@claude review");
  await shop.once();

  const waiting = { state: "pending", attempts: 0, reason: expect.stringContaining("usage limit") };
  for (const mention of [first, second]) expect(await shop.item(keyOf(mention))).toMatchObject(waiting);
  expect(shop.model.requests).toHaveLength(2);
  expect(await shop.charged()).toBe(shop.model.total.budgetTokens);
  expect(pulls.flatMap(posted)).toEqual([]);

  const breaker = JSON.parse((await shop.query("select state from governor_breaker"))[0].state);
  const reset = JSON.stringify({ ...breaker, trip: { ...breaker.trip, until: Date.now() - 1000 } });
  await shop.query(`update governor_breaker set state = '${reset}'`);
  await shop.once();
  expect(pulls.flatMap(posted)).toEqual(Array(2).fill(expect.stringContaining("round 1")));
}

const usageLimit = "a usage limit costs no attempt, and holds every review across a restart until it resets";

describeEngines((engine) => {
  test(usageLimit, () => expectUsageLimitToHold({ config: { engine } }));
});

describeDatabases((dialect) => {
  test("three reviews in a row that meet a dead key open the breaker, and the rest keep their attempts", async () => {
    const config = { worker: { count: 1 }, queue: { retry_seconds: 3600 } };
    const shop = await watchShop({ dialect, config, model: { script: [{ error: 401 }] } });
    for (let count = 0; count < 4; count++) (await shop.openPull()).comment("maintainer", "@claude review");
    await shop.once();
    await shop.once();

    const items = await shop.query("select attempts from queue_items where state = 'pending' order by id");
    expect(items.map(({ attempts }) => attempts)).toEqual([1, 1, 0, 0]);
    expect(shop.model.requests).toHaveLength(3);
    expect(shop.repo.comments("agent")).toEqual([]);
  });
});
