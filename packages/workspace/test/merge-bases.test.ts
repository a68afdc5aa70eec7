import { expect, test } from "vitest";
import { gitCanMerge, gitOfVersion } from "./support/programs.ts";
import { addedLines, pathsOf, previousOf, stage } from "./support/stage.ts";

/** Two fixes, each merged into both the base and the head; then the head undoes the one that `hidden` names. */
async function crissCross(repo, hidden) {
  const left = (await repo.openPull({ files: { left: "safe\n" } })).headSha;
  const right = (await repo.openPull({ files: { right: "safe\n" } })).headSha;
  const both = await repo.history.commit(left, { right: "safe\n" });
  const merge = (one, other) =>
    repo.git("commit-tree", "-m", "Merge", "-p", one, "-p", other, `${both}^{tree}`);
  await repo.setBranch("main", await merge(left, right));
  await repo.commit({ later: "on the base\n" });
  return repo.openPull({ head: await merge(right, left), files: { [hidden]: "unsafe\n" } });
}

const FILES = { left: "unsafe\n", right: "unsafe\n" };

test.runIf(gitCanMerge).each(["left", "right"])(
  "several merge bases don't hide a revert of %s, and add nothing",
  async (hidden) => {
    const { repo, checkout } = await stage(FILES);
    const result = await checkout(await crissCross(repo, hidden));
    expect(result.files).toMatchObject([{ path: hidden, hunks: [{ lines: ["-safe", "+unsafe"] }] }]);
  },
);

test.each(["left", "right"])(
  "a git that can't merge shows a revert of %s against every merge base",
  async (hidden) => {
    const { PATH } = await gitOfVersion("2.34.1");
    const { repo, checkout } = await stage(FILES, { env: { PATH } });
    const result = await checkout(await crissCross(repo, hidden));
    expect(pathsOf(result)).toContain(hidden);
    expect(addedLines(result)).toContain("unsafe");
  },
);

test("no round builds on one that had several merge bases", async () => {
  const { repo, checkout } = await stage(FILES);
  const pull = await crissCross(repo, "left");
  const previous = previousOf(await checkout(pull));
  await pull.push({ more: "1\n" });
  expect((await checkout(pull, { previous })).range).toEqual({
    incremental: false,
    reason: "several_merge_bases",
  });

  await repo.setBranch("main", previous.mergeBase);
  expect((await checkout(pull, { previous })).range).toEqual({
    incremental: false,
    reason: "several_merge_bases",
  });
});
