import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { initRepo } from "@pr-review-agent/harness/git";
import { expect, test } from "vitest";
import { failure, localStage, pathsOf } from "./support/stage.ts";

test("the default base is origin/HEAD, else main, else master", async () => {
  const { repo, workspace, checkout } = await localStage({ a: "1\n" }, { b: "2\n" });
  const defaultBase = async () => (await workspace.inspect(repo.path)).defaultBase;
  await repo.git("branch", "master", "main");
  await repo.git("update-ref", "refs/remotes/origin/trunk", "main");
  await repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk");
  expect(await defaultBase()).toBe("origin/trunk");
  await repo.git("update-ref", "-d", "refs/remotes/origin/trunk");
  expect(await defaultBase()).toBe("main");
  await repo.git("branch", "-m", "main", "main/old");
  expect(await defaultBase()).toBe("master");
  expect(pathsOf(await checkout({ base: undefined }))).toEqual(["b"]);
  await repo.git("branch", "-D", "master");
  expect((await failure(checkout({ base: undefined }))).message).toContain("name the base");
});

test("edited, staged and new files are uncommitted changes, and ignored ones are not", async () => {
  const files = {
    ".gitignore": "*.log\n",
    "lib/a.js": "1\n",
    link: { symlink: "lib" },
    dep: { submodule: "1".repeat(40) },
  };
  const { repo, workspace } = await localStage(files, { b: "2\n" });
  const write = (name) => writeFile(join(repo.path, name), "mine\n");
  const inspect = () => workspace.inspect(join(repo.path, "lib"));
  await repo.git("update-index", "--split-index");
  await mkdir(join(repo.path, ".git/info"));
  await Promise.all([write(".git/info/exclude"), write("mine"), write("debug.log")]);
  expect(await inspect()).toEqual({ root: repo.path, defaultBase: "main", hasUncommittedChanges: false });

  await write("new.js");
  expect((await inspect()).hasUncommittedChanges).toBe(true);
  await rm(join(repo.path, "new.js"));
  await write("b");
  expect((await inspect()).hasUncommittedChanges).toBe(true);
  await repo.git("add", "b");
  expect((await inspect()).hasUncommittedChanges).toBe(true);
});

test("a bare repository and one with no commits can be inspected", async () => {
  const { dir, workspace } = await localStage({ a: "1\n" }, {});
  const bare = await initRepo(join(dir, "bare"), { a: "1\n" }, { bare: true });
  const unborn = await initRepo(join(dir, "unborn"));
  expect(await workspace.inspect(bare.path)).toEqual({
    root: bare.path,
    defaultBase: "main",
    hasUncommittedChanges: false,
  });
  expect(await workspace.inspect(unborn.path)).toEqual({
    root: unborn.path,
    defaultBase: undefined,
    hasUncommittedChanges: false,
  });
});
