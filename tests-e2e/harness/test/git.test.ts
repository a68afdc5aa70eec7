import { readFile, readlink } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { initRepo, largeRepo, runGitBytes, sourcePath, sourceText } from "../src/git/index.ts";
import { scratchDir } from "../src/support/index.ts";

test("a commit holds modes, links, submodules and deletions, and the work tree follows", async () => {
  const repo = await initRepo(await scratchDir(), { "old/a": "", "old/b": "" });
  await repo.commit({
    old: null,
    run: { content: "true\n", mode: "100755" },
    link: { symlink: "run" },
    lib: { submodule: "1".repeat(40) },
  });
  const listed = (await repo.git("ls-tree", "-r", "HEAD")).replace(/ .*\t/g, " ");
  expect(listed).toBe("160000 lib\n120000 link\n100755 run");
  expect(await readlink(join(repo.path, "link"))).toBe("run");
  expect(await readFile(join(repo.path, "run"), "utf8")).toBe("true\n");
  expect(await repo.git("status", "--porcelain")).toBe("");
  expect(await repo.git("for-each-ref", "--format=%(refname)")).toBe("refs/heads/main");
});

test("names and content are kept byte for byte, whatever attributes and ignore files say", async () => {
  const repo = await initRepo(await scratchDir(), { ".gitattributes": "* text\n", ".gitignore": "*\n" });
  const name = Buffer.from('-a\t"b\\\n\xff', "latin1");
  await repo.commit(new Map([[name, ""]]).set("é.txt", "é\r\n"));
  const names = await runGitBytes(repo.path, ["ls-tree", "-z", "--name-only", "HEAD"]);
  expect(names.includes(name)).toBe(true);
  expect(await runGitBytes(repo.path, ["cat-file", "blob", "HEAD:é.txt"])).toEqual(Buffer.from("é\r\n"));
});

test.each([false, true])("branches part and keep their own commits (bare: %s)", async (bare) => {
  const repo = await initRepo(await scratchDir(), { a: "1" }, { bare });
  const root = await repo.sha();
  await repo.branch("feature");
  const feature = await repo.commit({ a: "2" });
  await repo.switch("main");
  const main = await repo.commit({ a: "2" });
  expect(main).not.toBe(feature);
  expect([await repo.sha("feature"), await repo.sha("main")]).toEqual([feature, main]);
  expect(await repo.git("merge-base", "main", "feature")).toBe(root);
});

test("the machine's git configuration doesn't apply", async () => {
  const home = await scratchDir({ ".gitconfig": "[alias]\nleak = version\n" });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("HOME", home);
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(home, ".gitconfig"));
  const repo = await initRepo(await scratchDir());
  await expect(repo.git("leak")).rejects.toThrow("not a git command");
});

test("a large repository has that many files, all different", async () => {
  const repo = await largeRepo(await scratchDir(), { files: 1200 });
  const blobs = (await repo.git("ls-tree", "-r", "HEAD")).match(/blob \w+/g);
  expect(new Set(blobs).size).toBe(1200);
  expect(`${await repo.git("show", `HEAD:${sourcePath(1100)}`)}\n`).toBe(sourceText(1100));
});
