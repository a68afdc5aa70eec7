import { describeDatabases } from "@pr-review-agent/harness/support";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR, ids, MINUTE, SECOND, touchedIds, watch } from "./support/watch.ts";

const comments = { path: "/issues/comments" };
const mention = { user: "maintainer", body: "@claude" };

async function watchPull(dialect, options = {}) {
  const watching = await watch(dialect, { github: { validate: false, limits: false }, ...options });
  const pull = await watching.repo.openPull();
  await watching.poll();
  return { ...watching, pull };
}

describeDatabases((dialect) => {
  test("a first start with 10,000 comments and 500 open pull requests triggers nothing in nine requests", async () => {
    const { github, repo, poll } = await watch(dialect, { github: { validate: false } });
    for (let count = 0; count < 500; count++)
      (await repo.openPull({ user: "maintainer" })).seedComments(20, mention);
    expect(await poll()).toEqual([]);
    expect(github.requests).toHaveLength(9);

    const { id } = repo.pulls[0].comment("maintainer", "@claude");
    expect(touchedIds(await poll())).toEqual([id]);
    expect(github.requests).toHaveLength(12);
  });

  test.each([
    ["in one second", 0],
    ["over a weekend", 12 * MINUTE],
  ])("250 mentions %s are 250 triggers, oldest first, and then polls are free again", async (_, gap) => {
    const { github, pull, poll, later } = await watchPull(dialect, { github: { validate: false } });
    for (let count = 0; count < 250; count++) pull.comment("maintainer", "@claude", { at: later(gap) });
    expect(touchedIds(await poll())).toEqual(ids(pull.comments()));
    expect(await poll()).toEqual([]);
    const { primary } = github.usage;
    await poll();
    expect(github.usage.primary).toBe(primary);
  });

  test("150 pull requests between two polls are 150 triggers", async () => {
    const { repo, poll } = await watchPull(dialect);
    for (let count = 0; count < 150; count++) await repo.openPull({ user: "maintainer" });
    expect(await poll()).toHaveLength(150);
  });

  test("a deletion between two pages loses none of the comments that move up", async () => {
    const { github, pull, poll, later } = await watchPull(dialect);
    for (let count = 0; count < 250; count++) pull.comment("maintainer", "@claude", { at: later() });
    github.before({ ...comments, query: { page: "2" } }, () => pull.comments().at(-1).delete());
    expect(touchedIds(await poll())).toEqual(ids(pull.comments()));
  });

  test("a list that never holds still keeps its cursor, and the next poll finds the rest", async () => {
    const { github, pull, poll, later, triggers } = await watchPull(dialect);
    for (let count = 0; count < 250; count++) pull.comment("maintainer", "@claude", { at: later() });
    const rule = github.before({ ...comments, query: { page: "2" }, times: Infinity }, () =>
      pull.comments().at(-1).delete(),
    );
    expect((await poll()).length).toBeGreaterThan(200);
    rule.remove();
    await poll();
    expect(touchedIds(triggers)).toEqual(expect.arrayContaining(ids(pull.comments())));
  });

  test("a comment that becomes visible late is found, behind a full page too", async () => {
    const { pull, poll, later } = await watchPull(dialect);
    const time = later(2 * HOUR);
    pull.comment("stranger", "First");
    await poll();
    const hourLate = pull.comment("maintainer", "@claude", { at: time - HOUR });
    expect(touchedIds(await poll())).toEqual([hourLate.id]);

    pull.seedComments(40, { at: later() });
    pull.comment("stranger", "Newest", { at: later(2 * SECOND) });
    await poll();
    const late = pull.comment("maintainer", "@claude", { at: later(0) - 5 * SECOND });
    pull.comment("stranger", "Last");
    expect(touchedIds(await poll())).toEqual([late.id]);
  });

  test("a change behind a first page that one second fills is found", async () => {
    const { pull, poll, later } = await watchPull(dialect);
    later();
    const [first] = pull.seedComments(40, { user: "maintainer" });
    await poll();
    first.edit("@claude");
    expect(touchedIds(await poll())).toEqual([first.id]);
  });

  test("whatever arrives, goes or is edited while pages are read, each surviving mention triggers once", async () => {
    const { github, pull, poll, later, triggers } = await watchPull(dialect);
    const act = {
      arrive: () => pull.comment("maintainer", "@claude"),
      delete: (back) => pull.comments().at(-back)?.delete(),
      edit: (back) => pull.comments().at(-back)?.edit("@claude review"),
      wait: (seconds) => later(seconds * SECOND),
    };
    const step = fc.tuple(fc.constantFrom(...Object.keys(act)), fc.integer({ min: 1, max: 200 }));
    const script = fc.array(fc.array(step, { maxLength: 4 }), { minLength: 3, maxLength: 12 });

    const property = fc.asyncProperty(
      script,
      fc.constantFrom(0, 100, 20_000),
      async (betweenRequests, gap) => {
        for (let count = 0; count < 210; count++) pull.comment("maintainer", "@claude", { at: later(gap) });
        const pending = [...betweenRequests];
        const rule = github.before({ ...comments, times: Infinity }, () => {
          for (const [verb, amount] of pending.shift() ?? []) act[verb](amount);
        });
        await poll();
        rule.remove();
        await poll();
        const triggered = new Set(touchedIds(triggers));
        expect(ids(pull.comments()).filter((id) => !triggered.has(id))).toEqual([]);
        expect(triggered.size).toBe(triggers.length);
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 8, endOnFailure: true });
  });
});
