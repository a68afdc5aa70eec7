import { Octokit } from "octokit";
import { onTestFinished } from "vitest";
import { initRepo, runGit } from "../../src/git/index.ts";
import { type GitHub, type GitHubOptions, startGitHub } from "../../src/github/index.ts";
import { scratchDir } from "../../src/support/index.ts";

export const shop = { owner: "acme", repo: "shop" };

export function client(github: GitHub, options: object = {}) {
  return new Octokit({
    baseUrl: github.apiUrl,
    request: { fetch: github.fetch },
    retry: { enabled: false },
    throttle: { enabled: false },
    ...options,
  });
}

/** A stand-in whose clock moves only when told, and a client that is signed in as `agent`. */
export async function setup(options: GitHubOptions = {}) {
  let time = Date.parse("2030-01-01T00:00:00.400Z");
  const github = await startGitHub({ now: () => time, ...options });
  onTestFinished(() => github.close());
  const token = github.token("agent");
  const send = (path: string, init: RequestInit = {}) =>
    github.fetch(github.apiUrl + path, {
      ...init,
      headers: { authorization: `token ${token}`, ...init.headers },
    });
  const advance = (seconds: number) => {
    time += seconds * 1000;
  };
  return { github, token, octokit: client(github, { auth: token }), send, advance };
}

export const statusOf = (request: Promise<{ status: number }>) =>
  request.then(
    ({ status }) => status,
    (error) => error.status,
  );

/** Runs git in an empty repository that trusts the stand-in. */
export async function gitClient(github: GitHub, env: object = {}) {
  const { path } = await initRepo(await scratchDir());
  return (...args: string[]) => runGit(path, args, { env: { ...github.env, ...env } });
}
