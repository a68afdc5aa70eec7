import { unlessAborted } from "@pr-review-agent/poller";
import type { Octokit } from "octokit";
import { appCredentials } from "./app.ts";
import { clientClass } from "./client.ts";
import { confineFetch } from "./confined-fetch.ts";
import { deriveGitUrl } from "./git-url.ts";
import { readPull } from "./read-pull.ts";
import { tokenCredentials } from "./token.ts";
import type { GitHub, GitHubOptions } from "./types.ts";
import { paceWrites } from "./write-pacing.ts";

export type { GitHub, GitHubOptions, PullDetails } from "./types.ts";

/** The one place where GitHub's clients are made. Sends nothing yet; a key that can't be read throws at once. */
export function createGitHub(options: GitHubOptions): GitHub {
  const { apiUrl, auth, log, timeoutMs = 20_000, now = Date.now } = options;
  const fetch = confineFetch({ fetch: options.fetch, origin: new URL(apiUrl).origin, timeoutMs });
  const classFor = (send: typeof fetch): typeof Octokit => clientClass(apiUrl, send, log);
  // A wall clock that is set back would hold writes for as long.
  const elapsed = options.now ?? (() => performance.now());
  const newClient = (token?: string): Octokit =>
    new (classFor(paceWrites(fetch, elapsed, log)))({ auth: token });

  const isApp = auth !== undefined && "appId" in auth;
  const credentials = isApp
    ? appCredentials({ ...auth, fetch, clientClass: classFor, newClient, now })
    : tokenCredentials(auth?.token, newClient);
  const gitBase = options.gitUrl?.replace(/\/+$/, "") ?? deriveGitUrl(apiUrl);

  return {
    ...credentials,
    isApp,
    gitUrl: (repo) => `${gitBase}/${repo}.git`,
    readPull: async (pull, signal) =>
      readPull(await unlessAborted(credentials.clientFor(pull.repo), signal), pull, signal),
  };
}
