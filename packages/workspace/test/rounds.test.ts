import { join } from "node:path";
import { expect, test } from "vitest";
import { expectExactTree } from "./support/disk.ts";
import { gitCanMerge, gitOfVersion, wrappedGit } from "./support/programs.ts";
import { addedLines, failure, numbered, pathsOf, previousOf, requestFor, stage } from "./support/stage.ts";

const BASE = { "cart.js": numbered("line", 30), "vendor/lib.js": numbered("vendored", 30) };
const CHANGE = { "cart.js": `first\n${BASE["cart.js"]}`, "new.js": numbered("new", 50) };

async function afterFirstRound(options, files = CHANGE) {
  const staged = await stage(BASE, options);
  const pull = await staged.repo.openPull({ files });
  const first = await staged.checkout(pull);
  await first.dispose();
  const previous = previousOf(first);
  return { ...staged, pull, previous, next: (extra) => staged.checkout(pull, { previous, ...extra }) };
}

const withReplay = test.runIf(gitCanMerge);
const full = (reason) => ({ range: { incremental: false, reason } });

test("a fixup shows only itself, even past the caps, while the tree and wholeChange are whole", async () => {
  const { repo, pull, previous, next } = await afterFirstRound();
  await pull.push({ "fix.js": "fixed\n" });
  const second = await next({ caps: { maxChangedLines: 10 } });
  expect(second).toMatchObject({
    range: { incremental: true, sinceSha: previous.headSha },
    commits: 2,
    counted: { lines: 1 },
  });
  expect(pathsOf({ files: await second.wholeChange() })).toEqual(["cart.js", "fix.js", "new.js"]);
  await expectExactTree(second, repo);
});

test("an amendment with the old author date is shown, and one that changes no content isn't", async () => {
  const { pull, next } = await afterFirstRound();
  await pull.amend();
  expect(await next()).toMatchObject({ range: { incremental: true }, diff: "" });
  await pull.amend({ "new.js": `${CHANGE["new.js"]}amended\n` });
  expect(addedLines(await next())).toEqual(["amended"]);
});

withReplay.each(["rebase", "merge"])("what a %s brings from the base is left out", async (verb) => {
  const { repo, pull, next } = await afterFirstRound();
  await repo.commit({ "cart.js": `${BASE["cart.js"]}from the base\n` });
  await pull.rewrite((work) => work.git(verb, "main"));
  expect(await next()).toMatchObject({ range: { incremental: true }, diff: "" });
  await pull.push({ "fix.js": "fixed\n" });
  expect(addedLines(await next())).toEqual(["fixed"]);
});

withReplay("a base that is retargeted or rewound brings in the code that it no longer holds", async () => {
  const { repo, checkout } = await stage(BASE);
  const lower = await repo.openPull({ files: { "lower.js": "never read\n" }, branch: "lower" });
  const pull = await repo.openPull({ files: CHANGE, base: "lower" });
  const previous = previousOf(await checkout(pull));
  const retargeted = await checkout(pull, { previous, base: { ref: "main" } });
  await lower.forcePush("main");
  for (const result of [retargeted, await checkout(pull, { previous })]) {
    expect([result.range.incremental, addedLines(result)]).toEqual([true, ["never read"]]);
  }
});

test("an unread edit that the base moves out of an excluded folder is shown", async () => {
  const { repo, pull, next } = await afterFirstRound(
    {},
    { "vendor/lib.js": `${BASE["vendor/lib.js"]}unread\n` },
  );
  await repo.commit({ "vendor/lib.js": null, "lib.js": BASE["vendor/lib.js"] });
  await pull.rebase();
  expect(addedLines(await next())).toEqual(["unread"]);
});

test("a round is full, and says why, when it can't or needn't build on the last", async () => {
  const { repo, pull, previous, next } = await afterFirstRound({ now: () => 60_000 });
  expect(await next()).toMatchObject({ ...full("nothing_moved"), counted: { files: 2 } });
  await pull.push({ "fix.js": "fixed\n" });
  expect(await next({ exclusions: { patterns: ["*.md"] } })).toMatchObject(full("exclusions_changed"));
  expect(await next({ incremental: { minSeconds: 61 } })).toMatchObject(full("too_soon"));
  expect(await next({ incremental: { minCommits: 2 } })).toMatchObject(full("too_few_commits"));
  expect((await next({ incremental: { minCommits: 1, minSeconds: 60 } })).range.incremental).toBe(true);
  expect(await next({ previous: { ...previous, headSha: "1".repeat(40) } })).toMatchObject(
    full("old_head_gone"),
  );
  const alone = await repo.setBranch("alone", await repo.git("commit-tree", "-m", "Alone", "main^{tree}"));
  expect(await next({ previous: { ...previous, headSha: alone } })).toMatchObject(full("old_head_unrelated"));
  expect(await next({ previous: { ...previous, headSha: alone, mergeBase: alone } })).toMatchObject(
    full("old_head_unrelated"),
  );
});

withReplay("a conflict with the new base makes the round full", async () => {
  const { repo, pull, next } = await afterFirstRound();
  await repo.commit({ "new.js": "theirs\n" });
  await pull.rewrite((work) => work.git("merge", "-X", "ours", "main"));
  expect(await next()).toMatchObject({ ...full("replay_conflict"), counted: { files: 2 } });
});

test("a rewrite that is smaller than the step to it is read whole, not refused", async () => {
  const { pull, next } = await afterFirstRound();
  await pull.push({ "new.js": null });
  expect(await next({ caps: { maxChangedLines: 10 } })).toMatchObject({
    ...full("increment_too_large"),
    counted: { lines: 1 },
  });
});

withReplay.each([
  ["git_too_old", () => gitOfVersion("2.37.0"), [/^warn: git is older/]],
  [
    "replay_failed",
    () => wrappedGit('[ "$1" = merge-tree ] && exit 128'),
    [/^error: could not replay/, /^error/],
  ],
])("a rebase gives %s, with a line in the log", async (reason, makeGit, lines) => {
  const { repo, pull, next, logged } = await afterFirstRound({ env: { PATH: (await makeGit()).PATH } });
  await repo.commit({ "later.js": "1\n" });
  await pull.rebase();
  expect([await next(), await next()]).toMatchObject([full(reason), full(reason)]);
  expect(logged).toEqual(lines.map((line) => expect.stringMatching(line)));
});

test("a host that never saw the last round fetches its head, and doesn't take an outage for its loss", async () => {
  const { github, pull, previous, open, cacheDir } = await afterFirstRound();
  await pull.amend({ "fix.js": "fixed\n" });
  const elsewhere = await open({ cacheDir: join(cacheDir, "elsewhere") });
  const request = requestFor(pull, { previous });
  github.fail(
    { when: ({ body }) => String(body).includes(`want ${previous.headSha}`) },
    { kind: "status", status: 503 },
  );
  expect(await failure(elsewhere.checkout(request))).toMatchObject({ kind: "network" });
  expect(addedLines(await elsewhere.checkout(request))).toEqual(["fixed"]);
});
