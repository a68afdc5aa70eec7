import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { initRepo } from "../../src/git/index.ts";
import { scratchDir } from "../../src/support/index.ts";
import { gitClient, setup, shop } from "./setup.ts";

test("a public pull request is fetched over protocol 2 with no credential", async () => {
  const { github, octokit } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { "a.txt": "one\n" } });
  const pull = await repo.openPull({ files: { "a.txt": "two\n", "big.bin": randomBytes(2_000_000) } });
  const git = await gitClient(github);
  await git("fetch", `${github.gitUrl}/ACME/Shop.git`, "refs/pull/1/head");

  const { data } = await octokit.rest.pulls.get({ ...shop, pull_number: pull.number });
  expect(await git("rev-parse", "FETCH_HEAD")).toBe(data.head.sha);
  expect(await git("show", "FETCH_HEAD:a.txt")).toBe("two");
  const [first] = github.requestsTo({ kind: "git" });
  expect(first.headers["git-protocol"]).toBe("version=2");
  expect(github.requestsTo({ kind: "git", when: ({ headers }) => "authorization" in headers })).toEqual([]);
});

test("a request that git compresses is understood and recorded as text", async () => {
  const { github } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { "a.txt": "one\n" } });
  for (let i = 0; i < 25; i++) await repo.openPull({ fork: true });
  const git = await gitClient(github);
  await git("fetch", repo.cloneUrl, "refs/pull/*:refs/pull/*");

  const [packed] = github.requestsTo({ when: ({ headers }) => headers["content-encoding"] === "gzip" });
  expect(packed.body).toContain(`want ${repo.pulls[24].headSha}`);
  expect((await git("for-each-ref")).split("\n")).toHaveLength(25);
});

test("a private repository wants a token that may read it, and a missing one looks the same", async () => {
  const { github, token } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { a: "" }, private: true });
  const git = await gitClient(github);
  const as = (secret) => repo.cloneUrl.replace("//", `//x-access-token:${secret}@`);

  await expect(git("ls-remote", repo.cloneUrl)).rejects.toThrow("could not read Username");
  await expect(git("ls-remote", `${github.gitUrl}/acme/none.git`)).rejects.toThrow("could not read Username");
  await expect(git("ls-remote", as("wrong"))).rejects.toThrow("Authentication failed");
  await expect(git("ls-remote", as(token))).rejects.toThrow("not found");
  repo.grant("agent", "read");
  expect(await git("ls-remote", as(token))).toContain("refs/heads/main");
});

test("the pull ref lags on demand, with or without the commit", async () => {
  const { github } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { a: "1" } });
  const pull = await repo.openPull({ files: { a: "2" } });
  const first = pull.headSha;
  const git = await gitClient(github);

  await git("fetch", repo.cloneUrl, await pull.push({ a: "3" }, { lag: "ref" }));
  const withheld = await pull.push({ a: "4" }, { lag: "commit" });
  await expect(git("fetch", repo.cloneUrl, withheld)).rejects.toThrow("not our ref");
  expect(await git("ls-remote", repo.cloneUrl, "refs/pull/1/head")).toContain(first);
  await pull.catchUp();
  await git("fetch", repo.cloneUrl, withheld);
  expect(await git("ls-remote", repo.cloneUrl, "refs/pull/1/head")).toContain(withheld);
});

test("a head that was force-pushed away can be fetched until it is pruned", async () => {
  const { github } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { a: "1" } });
  const pull = await repo.openPull({ files: { a: "2" } });
  const old = pull.headSha;
  await pull.amend({ a: "3" });
  expect(pull.commits).toBe(1);
  expect(await repo.git("show", "refs/pull/1/head:a")).toBe("3");

  await (await gitClient(github))("fetch", repo.cloneUrl, old);
  await repo.git("gc", "--prune=now");
  await expect((await gitClient(github))("fetch", repo.cloneUrl, old)).rejects.toThrow("not our ref");
});

test("a rebase and a new base change the head and the count, while base.sha goes stale", async () => {
  const { github, octokit } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { a: "1" } });
  const root = await repo.setBranch("release");
  const pull = await repo.openPull({ files: { b: "1" } });
  await pull.push({ b: "2" });
  const tip = await repo.commit({ a: "2" });
  const head = await pull.rebase();
  const read = async () => (await octokit.rest.pulls.get({ ...shop, pull_number: 1 })).data;

  expect(await repo.git("merge-base", "main", head)).toBe(tip);
  expect(await read()).toMatchObject({ commits: 2, head: { sha: head }, base: { sha: root } });
  await pull.retarget("release");
  expect(await read()).toMatchObject({ commits: 3, base: { ref: "release" } });
});

test("a repository and its pull requests can come from a local one", async () => {
  const { github } = await setup();
  const local = await initRepo(await scratchDir(), { a: "1" }, { branch: "trunk" });
  const repo = await github.addRepo("acme/shop", { from: local });
  await local.branch("feature");
  const first = await local.commit({ a: "2" });
  const pull = await repo.openPull({ from: local, head: "feature", fork: true });
  expect(pull).toMatchObject({ baseRef: "trunk", headSha: first, commits: 1 });

  const second = await local.commit({ a: "3" });
  await pull.forcePush("feature", { from: local.path });
  const refs = await repo.git("for-each-ref", "--format=%(refname) %(objectname)");
  expect(refs).toBe(`refs/heads/trunk ${pull.baseSha}\nrefs/pull/1/head ${second}`);
});

test("git follows a rename", async () => {
  const { github } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { a: "1" } });
  const oldUrl = repo.cloneUrl;
  repo.rename("other/store");
  await (await gitClient(github))("fetch", oldUrl, "main");
  expect(github.requests.slice(0, 2)).toMatchObject([
    { status: 301 },
    { status: 200, path: "/other/store.git/info/refs" },
  ]);
});

test.each([
  { kind: "status", status: 502 },
  { kind: "reset", after: true },
  { kind: "cut" },
  { kind: "truncate" },
])("a fetch fails on the fault %o, and the next one works", async (fault) => {
  const { github } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { a: randomBytes(200_000) } });
  const git = await gitClient(github);
  const rule = github.fail({ when: ({ body }) => String(body).includes("want "), times: Infinity }, fault);
  await expect(git("fetch", repo.cloneUrl, "main")).rejects.toThrow("fatal");
  rule.remove();
  await git("fetch", repo.cloneUrl, "main");
});

test("a push is a violation", async () => {
  const { github } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { a: "1" } });
  await expect((await gitClient(github))("push", repo.cloneUrl, ":refs/heads/main")).rejects.toThrow("501");
  expect(github.violations.splice(0)).toEqual([expect.stringContaining("Only fetching")]);
});
