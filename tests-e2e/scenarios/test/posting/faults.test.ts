import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { keyOf, runShop, summaryWrite, watchShop } from "../running-shop.ts";
import { posted, reactions } from "../shop.ts";

/** Gives each fault a pull request of its own, so that their waits overlap. */
async function expectOneCommentEach(shop, faults) {
  const pulls = [];
  for (const _ of faults) pulls.push(await shop.openPull());
  const rules = pulls.map((pull, index) => {
    const write = { ...summaryWrite, path: `/${pull.number}/comments` };
    shop.github.before(write, () => pull.seedComments(150));
    pull.comment("maintainer", "@claude review");
    return shop.github.fail(write, faults[index]);
  });
  await Promise.all(rules.map(({ hit }) => hit));
  await shop.idle();

  expect(pulls.map((pull) => posted(pull).length)).toEqual(faults.map(() => 1));
  expect(shop.model.requests).toHaveLength(faults.length);
  const outcomes = await shop.query("select publish_outcome from runs");
  expect(outcomes).toEqual(faults.map(() => ({ publish_outcome: "published" })));
}

test("a write that gets no reply, whether it landed or not, ends in one comment and one engine run", async () => {
  await expectOneCommentEach(await runShop(), [{ kind: "hang", after: true }, { kind: "reset" }]);
});

describeDatabases((dialect) => {
  test("a 502 before or after the write, a reset and a rate limit each end in one comment and one engine run", async () => {
    await expectOneCommentEach(await runShop({ dialect }), [
      { kind: "status", status: 502 },
      { kind: "status", status: 502, after: true },
      { kind: "reset", after: true },
      { kind: "rate-limit", retryAfter: 1 },
    ]);
  });

  test("a kill between the write and the stamp ends in one comment and one engine run", async () => {
    const shop = await runShop({ dialect, config: { queue: { lease_seconds: 5 } } });
    const pull = await shop.openPull();
    shop.github.after(summaryWrite, () => shop.daemon.stop("SIGKILL"));
    const mention = pull.comment("maintainer", "@claude review");
    await shop.daemon.finished;
    pull.seedComments(150);
    await shop.start();
    await shop.idle();

    expect(posted(pull)).toHaveLength(1);
    expect(await shop.runOf(keyOf(mention))).toMatchObject({ comment_id: pull.comments("agent")[0].id });
    expect(shop.model.requests).toHaveLength(1);
  });

  test("an owed post goes out when the budget is empty, and writes no ledger row", async () => {
    const shop = await watchShop({ dialect, config: { queue: { retry_seconds: 3600 } } });
    const pull = await shop.openPull();
    pull.comment("maintainer", "@claude review");
    shop.github.fail(summaryWrite, { kind: "status", status: 403 });
    await shop.once();
    const ledger = await shop.ledger();
    expect(posted(pull)).toEqual([]);

    const used = ledger[0].tokens;
    await shop.configure({ budget: { max_run_tokens: Math.floor(used * 0.85) - 1, session_tokens: used } });
    await shop.query("update queue_items set not_before = 0 where state = 'pending'");
    const waiting = pull.comment("maintainer", "@claude review");
    await shop.once();

    expect(posted(pull)).toEqual([expect.stringContaining("round 1")]);
    expect((await shop.item(keyOf(waiting))).reason).toContain("budget.session_tokens");
    expect(await shop.ledger()).toEqual(ledger);
  });
});

test("a post that keeps failing is given up with a 😕 and an error that names the run", async () => {
  const shop = await runShop({ config: { publish: { max_publish_attempts: 4 } } });
  shop.github.fail({ ...summaryWrite, times: Infinity }, { kind: "status", status: 403 });
  const { key, mention } = await shop.ask(await shop.openPull());

  expect(await shop.daemon.logged("gave up posting a run")).toMatchObject({ level: "error", key });
  expect(shop.github.requestsTo(summaryWrite)).toHaveLength(4);
  expect(reactions(mention)).toEqual(["eyes", "confused"]);
  expect(shop.model.requests).toHaveLength(1);
});
