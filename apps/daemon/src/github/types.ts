import type { Octokit } from "octokit";

export interface Log {
  debug(fields: object, message: string): void;
  warn(fields: object, message: string): void;
}

export interface AppKey {
  appId: number | string;
  /** The PEM file's text. */
  privateKey: string;
}

export interface GitHubOptions {
  apiUrl: string;
  /** Derived from `apiUrl` by default. */
  gitUrl?: string;
  /** Anonymous without it. */
  auth?: { token: string } | AppKey;
  fetch: typeof fetch;
  log?: Log;
  /** For a request with its redirects and its body. 20 s by default. */
  timeoutMs?: number;
  now?: () => number;
}

export interface PullAddress {
  repo: string;
  number: number;
  /** With it, the answer is from this repository even when another one has taken its name. */
  repoId?: number;
}

export interface PullDetails {
  repoId: number;
  /** The repository's present name. */
  repo: string;
  number: number;
  state: "open" | "closed";
  title: string;
  body: string;
  headSha: string;
  baseRef: string;
  commits: number;
}

/** A way to authenticate: a token, an App, or nothing. A target is `owner/name` or `owner`. */
export interface Credentials {
  clientFor(target: string): Promise<Octokit>;
  /** The password for git, whose user name is `x-access-token`. It is good for at least ten more minutes. */
  gitToken(repo: string): Promise<string | undefined>;
  /** Every token and key that is held, or was in the last two hours. */
  secrets(): string[];
}

/** Its own failures are `GitHubError`s. `explainError` makes one of what a client throws. */
export interface GitHub extends Credentials {
  isApp: boolean;
  gitUrl(repo: string): string;
  readPull(pull: PullAddress, signal?: AbortSignal): Promise<PullDetails>;
}
