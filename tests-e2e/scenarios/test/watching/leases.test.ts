import { until } from "@pr-review-agent/harness/command";
import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { finds, holdModel, keyOf, pullRead, watchShop } from "../running-shop.ts";
import { posted, reactions } from "../shop.ts";

const LEASE_MS = 4000;
const config = { queue: { lease_seconds: LEASE_MS / 1000 } };
const once = ["daemon", "start", "--once"];

async function mentioned(options) {
  const shop = await watchShop(options);
  const pull = await shop.openPull();
  const mention = pull.comment("maintainer", "@claude review");
  return { ...shop, pull, mention, key: keyOf(mention) };
}

/** Freezes it just after a heartbeat, when it holds no lock, until its lease has run out. */
async function freezePastLease(shop, worker, key) {
  const leaseUntil = async () => (await shop.item(key)).lease_until;
  const before = await leaseUntil();
  await until("a heartbeat", async () => (await leaseUntil()) > before);
  worker.child.kill("SIGSTOP");
  await until("the lease to run out", async () => (await leaseUntil()) < Date.now() - 100);
}

async function thaw(worker) {
  worker.child.kill("SIGCONT");
  expect((await worker.finished).status).toBe(0);
}

describeDatabases((dialect) => {
  test("a review that outlasts several leases keeps its lease and its reservation beside a second process", async () => {
    const shop = await mentioned({ dialect, config });
    const release = holdModel(shop.model, { read: "cart.js" });
    await shop.start();
    await shop.model.waitForRequests(1);
    const firstLease = (await shop.item(shop.key)).lease_until;
    await shop.start();
    await until(
      "three leases",
      async () => (await shop.item(shop.key)).lease_until > firstLease + 2 * LEASE_MS,
    );
    shop.model.setScript([finds()]);
    release();
    await shop.idle();

    expect(await shop.item(shop.key)).toMatchObject({ state: "done", attempts: 0 });
    expect(await shop.ledger()).toMatchObject([{ kind: "settled", tokens: shop.model.total.budgetTokens }]);
    expect(posted(shop.pull)).toHaveLength(1);
  });

  test("a worker that was frozen in its review, past its lease, adds nothing to its successor's", async () => {
    const shop = await mentioned({ dialect, config });
    const release = holdModel(shop.model, finds(["From the frozen one"]));
    const frozen = shop.spawn(once);
    await shop.model.waitForRequests(1);
    await freezePastLease(shop, frozen, shop.key);
    release();
    shop.model.setScript([finds(["From its successor"])]);
    await shop.once();
    await thaw(frozen);

    expect(posted(shop.pull)).toEqual([expect.stringContaining("From its successor")]);
    expect(reactions(shop.mention)).toEqual(["eyes"]);
    expect(await shop.item(shop.key)).toMatchObject({ state: "done", attempts: 1 });
    expect(await shop.charged()).toBeGreaterThanOrEqual(shop.model.total.budgetTokens);
  });

  test("a worker that was frozen before its post, past its lease, leaves the post to the next claim", async () => {
    const shop = await mentioned({ dialect, config });
    const frozen = shop.spawn(once);
    const postKey = `post-${shop.key}`;
    const headCheck = { ...pullRead, when: () => shop.model.requests.length > 0 };
    await new Promise((resolve) =>
      shop.github.before(headCheck, () => freezePastLease(shop, frozen, postKey).then(resolve)),
    );
    await shop.once();
    await thaw(frozen);

    expect(posted(shop.pull)).toHaveLength(1);
    expect(shop.model.requests).toHaveLength(1);
    expect(await shop.item(postKey)).toMatchObject({ state: "done", attempts: 1 });
  });

  test("overlapping `--once` runs give each mention one review", async () => {
    const shop = await watchShop({ dialect });
    for (let count = 0; count < 4; count++) (await shop.openPull()).comment("maintainer", "@claude review");
    await Promise.all([shop.once(), shop.once(), shop.once()]);

    expect(shop.repo.pulls.map((pull) => posted(pull).length)).toEqual([1, 1, 1, 1]);
    expect(shop.model.requests).toHaveLength(4);
  });
});

test("a result that was recorded after its lease is not paid for again, and a newer mention gets its own", async () => {
  const shop = await mentioned();
  await shop.once();
  await shop.query(
    `update queue_items set state = 'pending', not_before = 0, finished_at = null where key = '${shop.key}'`,
  );
  const newer = shop.pull.comment("maintainer", "@claude review");
  await shop.once();

  expect(posted(shop.pull)).toEqual([expect.stringContaining("round 1"), expect.stringContaining("round 2")]);
  expect((await shop.ledger()).map(({ key }) => key)).toEqual([shop.key, keyOf(newer)]);
});

test("a run stops, and reports no failure, when another worker records its result", async () => {
  const shop = await mentioned({ config: { queue: { max_attempts: 1 } } });
  await shop.once();
  const newer = shop.pull.comment("maintainer", "@claude review");
  shop.model.setScript(async () => {
    await shop.query(`update runs set key = '${keyOf(newer)}'`);
    return { read: "cart.js" };
  });
  await shop.once();

  expect(shop.model.requests).toHaveLength(2);
  expect(reactions(newer)).toEqual(["eyes"]);
  expect(await shop.item(keyOf(newer))).toMatchObject({ state: "done" });
});
