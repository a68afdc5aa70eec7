import { join } from "node:path";
import { until } from "@pr-review-agent/harness/command";
import { needs } from "@pr-review-agent/harness/support";
import { describe, expect, test } from "vitest";
import { finds, holdModel, keyOf, watchShop } from "./running-shop.ts";
import { posted } from "./shop.ts";

const pullList = { route: "GET /repos/{owner}/{repo}/pulls" };

/** A shop on PostgreSQL. Each host has its own git cache, and its own token, by which its requests are known. */
async function openHosts({ config, ...options } = {}) {
  const shop = await watchShop({
    ...options,
    dialect: "postgres",
    config: { workspace: { cache_dir: "~/cache" }, ...config },
  });
  function host(name) {
    const env = { HOME: join(shop.home, name), GITHUB_TOKEN: shop.github.token("agent") };
    const isOwn = ({ headers }) => headers.authorization?.endsWith(env.GITHUB_TOKEN);
    return {
      start: () => shop.start({ env }),
      once: async () => expect((await shop.run(["daemon", "start", "--once"], { env })).status).toBe(0),
      polls: () => shop.github.requestsTo({ ...pullList, when: isOwn }).length,
    };
  }
  return { ...shop, east: host("east"), west: host("west") };
}

describe.runIf(needs("postgres"))("several hosts on one PostgreSQL", () => {
  test("one host at a time polls a repository, and another takes over when it falls silent or dies", async () => {
    const { east, west, ...shop } = await openHosts();
    const pull = await shop.openPull();
    const first = await east.start();
    await until("east to poll", () => east.polls() > 0);
    const second = await west.start();
    const before = east.polls();
    await until("ten more polls", () => east.polls() > before + 10);
    expect(west.polls()).toBe(0);

    await first.stop("SIGKILL");
    await shop.ask(pull);
    expect(west.polls()).toBeGreaterThan(0);

    // From another machine a death looks like this: only the lease tells.
    await east.start();
    second.child.kill("SIGSTOP");
    await shop.ask(pull, "review full");
    second.child.kill("SIGCONT");
    const [eastThen, westThen] = [east.polls(), west.polls()];
    await until("ten more polls", () => east.polls() > eastThen + 10);

    expect(west.polls() - westThen).toBeLessThanOrEqual(1);
    expect(posted(pull)).toEqual([expect.stringContaining("round 1"), expect.stringContaining("round 2")]);
    expect(shop.model.requests).toHaveLength(2);
  });

  test("what one host has reserved or spent is not there for another", async () => {
    const budget = { max_run_tokens: 50_000, session_tokens: 60_000 };
    const { east, west, ...shop } = await openHosts({ config: { budget, worker: { count: 1 } } });
    const pulls = [await shop.openPull(), await shop.openPull()];
    const release = holdModel(shop.model, { ...finds(), maxOutput: true, noUsage: true });
    pulls[0].comment("maintainer", "@claude review");
    const working = east.once();
    await shop.model.waitForRequests(1);
    const second = pulls[1].comment("maintainer", "@claude review");
    const waiting = { state: "pending", reason: expect.stringContaining("budget.session_tokens") };

    await west.once();
    expect(await shop.item(keyOf(second))).toMatchObject(waiting);
    release();
    await working;
    await west.once();
    expect(await shop.item(keyOf(second))).toMatchObject(waiting);
    expect(await shop.ledger()).toHaveLength(1);

    shop.model.setScript([finds()]);
    await shop.configure({ budget: { session_tokens: 200_000 } });
    await west.once();
    expect(pulls.map((pull) => posted(pull).length)).toEqual([1, 1]);
  });

  test("a usage limit that one host has met holds the other back", async () => {
    const { east, west, ...shop } = await openHosts({
      model: { script: [{ error: "usage_limit" }, finds()] },
    });
    (await shop.openPull()).comment("maintainer", "@claude review");
    await east.once();
    const second = (await shop.openPull()).comment("maintainer", "@claude review");
    await west.once();

    expect(await shop.item(keyOf(second))).toMatchObject({
      state: "pending",
      attempts: 0,
      reason: expect.stringContaining("usage limit"),
    });
    expect(shop.model.requests).toHaveLength(1);
  });

  test.each([
    ["fetches the old head by its sha, and reads only what changed", false],
    ["is full once GitHub has lost the old head", true],
  ])("a later round on a host that never saw the earlier one %s", async (_, collected) => {
    const { east, west, ...shop } = await openHosts({ model: { script: [finds(["From east"])] } });
    const pull = await shop.openPull({ "early.js": "let early;\n" });
    pull.comment("maintainer", "@claude review");
    await east.once();
    await pull.amend({ "late.js": "let late;\n" });
    if (collected) await shop.repo.git("gc", "--prune=now");
    shop.model.setScript([finds(["From west"], [{ number: 1, status: "open" }])]);
    pull.comment("maintainer", "@claude review");
    await west.once();

    const { text } = shop.model.requests[1];
    expect(text).toContain("let late;");
    expect(text.includes("let early;")).toBe(collected);
    const [, later] = posted(pull);
    expect(later).toMatch(/round 2.*From east.*From west/s);
    expect(later.includes("read only what changed")).toBe(!collected);
  });
});
