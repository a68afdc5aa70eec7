import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { finding, setup } from "./setup.ts";

const keys = ({ runs }) => runs.map(({ key }) => key);

describeDatabases((dialect) => {
  test("pages go from the newest run, and a new one in between repeats or hides none", async () => {
    const { publisher, record } = await setup(dialect);
    for (const key of ["d", "a", "c", "b"]) await record(key);
    const first = await publisher.list({ limit: 2 });
    await record("e");
    const second = await publisher.list({ limit: 2, cursor: first.next });
    expect([keys(first), keys(second), second.next]).toEqual([["b", "c"], ["a", "d"], undefined]);
  });

  test("runs are listed and counted by state and repository, and need a person until closed", async () => {
    const { pr, pull, token, publisher, record, post, publish } = await setup(dialect);
    const elsewhere = { repoId: 2 ** 40, repo: "acme/site", number: 1 };
    await publish("published");
    await record("dropped");
    await record("refused", { findings: [finding(token)] }, { pull: elsewhere });
    await record("given up");
    await record("owed");
    pr.lock();
    await post("given up", { maxPublishAttempts: 1 });
    await pr.push();
    await post("dropped", { postSuperseded: false });

    expect(keys(await publisher.list({ state: "owed" }))).toEqual(["owed"]);
    expect(keys(await publisher.list({ repoId: elsewhere.repoId }))).toEqual(["refused"]);
    expect(keys(await publisher.list({ repoId: elsewhere.repoId, state: "dropped" }))).toEqual([]);
    expect(await publisher.counts()).toMatchObject({
      total: 5,
      owed: 1,
      published: 1,
      dropped: 1,
      given_up: 1,
    });
    expect(await publisher.counts({ repoId: elsewhere.repoId })).toMatchObject({
      total: 1,
      refused: 1,
      owed: 0,
    });

    const first = await publisher.listNeedingPerson({ limit: 2 });
    expect(keys(first)).toEqual(["given up", "refused"]);
    expect(keys(await publisher.listNeedingPerson({ cursor: first.next }))).toEqual(["dropped"]);
    await publisher.retry("given up");
    expect(await publisher.counts()).toMatchObject({ total: 5, owed: 2, given_up: 0 });
    await publisher.markClosed(pull);
    expect(keys(await publisher.listNeedingPerson())).toEqual(["refused"]);
    await publisher.markClosed(elsewhere);
    await publisher.purge(0);
    expect(keys(await publisher.listNeedingPerson())).toEqual([]);
  });

  test("a new name for a repository is shown and used, whether it is stored or passed", async () => {
    const { github, repo, publisher, record, post } = await setup(dialect);
    await record("passed");
    await record("stored");
    repo.rename("acme/store");
    await post("passed", {}, { repo: "acme/store" });
    await publisher.renameRepository(repo.id, "acme/store");
    expect(await post("stored")).toMatchObject({ run: { pull: { repo: "acme/store" } } });
    expect(github.requests.map(({ status }) => status)).toEqual([200, 201, 200, 201]);
  });
});
