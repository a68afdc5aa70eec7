import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { finding, finds, keyOf, pullRead, runShop, summaryWrite, watchShop } from "../running-shop.ts";
import { posted, reactions } from "../shop.ts";

test("when git or GitHub fails on the last attempt, everyone who asked gets a 😕", async () => {
  const shop = await runShop();
  for (const match of [{ kind: "git" }, pullRead]) {
    const pull = await shop.openPull();
    const fault = shop.github.fail({ ...match, times: Infinity }, { kind: "status", status: 500 });
    const mentions = [pull.comment("maintainer", "@claude review"), pull.comment("maintainer", "@claude")];
    await shop.handled(...mentions);
    fault.remove();

    expect(mentions.map(reactions)).toEqual(Array(2).fill(["eyes", "confused"]));
    expect(await shop.item(keyOf(mentions[0]))).toMatchObject({ state: "abandoned", attempts: 3 });
    expect(posted(pull)).toEqual([]);
  }
  expect(await shop.daemon.logged("a request failed for good")).toMatchObject({ level: "error" });
  expect(await shop.reservations()).toEqual([]);
  expect(await shop.ledger()).toEqual([]);
});

describeDatabases((dialect) => {
  test("a result that holds a secret gets a 😕, and the secret is in no comment, log or table", async () => {
    const shop = await runShop({ dialect });
    const { GITHUB_TOKEN: token, ANTHROPIC_API_KEY: key } = shop.env;
    for (const secret of [token, btoa(key)]) {
      shop.model.setScript([finds([finding("A leak", { body: `It is ${secret}.` })])]);
      const { mention, replies, key: runKey } = await shop.ask(await shop.openPull());

      expect(replies).toEqual([]);
      expect(reactions(mention)).toEqual(["eyes", "confused"]);
      expect(await shop.runOf(runKey)).toMatchObject({ publish_outcome: "refused", content: null });
      const stored = await Promise.all(
        ["runs", "run_comments", "queue_items"].map((table) => shop.query(`select * from ${table}`)),
      );
      expect(JSON.stringify([stored, shop.daemon.logs])).not.toContain(secret);
    }
    expect(await shop.daemon.logged("refused a result that holds a secret")).toMatchObject({
      level: "error",
    });
    expect(await shop.charged()).toBe(shop.model.total.budgetTokens);
  });
});

test("a pull request that is closed while it waits, or while it is read, gets nothing", async () => {
  const shop = await runShop({ config: { budget: { enabled: false } } });
  const early = await shop.openPull();
  const waiting = await shop.ask(early);
  early.close();
  await shop.reload({ budget: { enabled: true } });
  await shop.idle();
  expect(await shop.item(waiting.key)).toMatchObject({ state: "done" });
  expect(shop.github.requestsTo({ kind: "git" })).toEqual([]);

  const late = await shop.openPull();
  shop.model.setScript(() => {
    late.close();
    return finds();
  });
  const read = await shop.ask(late);
  expect(await shop.runOf(read.key)).toMatchObject({ publish_outcome: "closed" });
  expect([waiting.mention, read.mention].map(reactions)).toEqual([["eyes"], ["eyes"]]);
  expect(shop.github.requestsTo(summaryWrite)).toEqual([]);
});

test("a dry run costs the same and only logs its comment, and a post that was owed before is held", async () => {
  const shop = await watchShop({ config: { queue: { retry_seconds: 3600 } } });
  const daemon = await shop.start();
  const [owed, dry] = [await shop.openPull(), await shop.openPull()];
  shop.github.fail(summaryWrite, { kind: "status", status: 403 });
  const { key: owedKey } = await shop.ask(owed);

  await shop.reload(daemon, { publish: { dry_run: true } });
  await shop.query("update queue_items set not_before = 0 where state = 'pending'");
  shop.model.setScript([finds(["Alpha"])]);
  const { key } = await shop.ask(dry);
  await shop.ask(dry, "help");
  const logged = await daemon.logged("a dry run would have posted this comment");
  expect(logged).toMatchObject({ key, body: expect.stringContaining("Alpha") });
  expect(await shop.charged()).toBe(shop.model.total.budgetTokens);
  expect((await shop.item(`post-${owedKey}`)).reason).toContain("publish.dry_run");
  expect(shop.repo.comments("agent")).toEqual([]);

  await shop.reload(daemon, { publish: { dry_run: false } });
  await shop.idle();
  expect(posted(owed)).toHaveLength(1);
  expect(posted(dry)).toEqual([]);
});
