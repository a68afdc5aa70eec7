import { join } from "node:path";
import { initRepo } from "@pr-review-agent/harness/git";
import { startGitHub } from "@pr-review-agent/harness/github";
import { scratchDir } from "@pr-review-agent/harness/support";
import { onTestFinished } from "vitest";
import { openWorkspace } from "../../src/index.ts";

export async function openFor(options) {
  const workspace = await openWorkspace({ env: { PATH: process.env.PATH }, ...options });
  onTestFinished(() => workspace.close());
  return workspace;
}

export async function serve() {
  const github = await startGitHub({ validate: false });
  onTestFinished(() => github.close());
  return github;
}

export const sourceOf = (repo) => ({ url: repo.cloneUrl, id: repo.id });

export const requestFor = (pull, extra = {}) => ({
  source: sourceOf(pull.repo),
  change: pull.number,
  head: { ref: `refs/pull/${pull.number}/head`, sha: pull.headSha },
  base: { ref: pull.baseRef },
  ...extra,
});

/** A repository served over HTTPS, and a workspace that trusts the server. */
export async function stage(
  files = { "README.md": "A shop\n" },
  { repo: traits, env: extra, ...options } = {},
) {
  const cacheDir = join(await scratchDir(), "cache");
  const github = await serve();
  const repo = await github.addRepo("acme/shop", { files, ...traits });
  const logged = [];
  const log = {
    warn: (_fields, message) => logged.push(`warn: ${message}`),
    error: (_fields, message) => logged.push(`error: ${message}`),
  };
  const env = { PATH: process.env.PATH, ...github.env, ...extra };
  const open = (more = {}) => openFor({ cacheDir, env, log, ...options, ...more });
  const workspace = await open();
  const checkout = (pull, request) => workspace.checkout(requestFor(pull, request));
  const change = async (changed, request) => checkout(await repo.openPull({ files: changed }), request);
  return { github, repo, cacheDir, env, logged, open, workspace, checkout, change };
}

/** A repository on this machine, on its branch `feature`. */
export async function localStage(files, changed) {
  const dir = await scratchDir();
  const repo = await initRepo(join(dir, "shop"), files);
  await repo.branch("feature");
  await repo.commit(changed);
  const workspace = await openFor({ cacheDir: join(dir, "cache") });
  const checkout = (request = {}) =>
    workspace.checkout({
      source: { path: repo.path },
      head: { ref: "HEAD" },
      base: { ref: "main" },
      ...request,
    });
  return { dir, repo, workspace, checkout };
}

export const previousOf = ({ headSha, mergeBase, exclusionsKey }, at = 0) => ({
  headSha,
  mergeBase,
  exclusionsKey,
  at,
});

export const pathsOf = ({ files }) => files.map(({ path }) => path);

export const addedLines = ({ files }) =>
  files.flatMap(({ hunks }) =>
    hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === "+").map((line) => line.slice(1))),
  );

export const numbered = (word, count) =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join("");

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error("It should have failed.")),
    (error) => error,
  );
