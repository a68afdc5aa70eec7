import { GitHubError, unlessAborted } from "@pr-review-agent/poller";
import type { Octokit } from "octokit";

// A token handed to git must outlast a slow first fetch.
const RENEW_BEFORE_MS = 10 * 60_000;

export interface Installation {
  client: Octokit;
  token(): Promise<string>;
}

interface InstallationOptions {
  /** A client with no authentication of its own. */
  client: Octokit;
  mint(): Promise<{ token: string; lastsMs: number }>;
  now(): number;
}

/** Gives a client the installation's token, renewed before it expires and after GitHub has refused it. */
export function authenticateAsInstallation({ client, mint, now }: InstallationOptions): Installation {
  let held: { token: string; renewAt: number } | undefined;
  let minting: Promise<string> | undefined;

  async function renew(): Promise<string> {
    const askedAt = now();
    const { token, lastsMs } = await mint();
    held = { token, renewAt: askedAt + lastsMs - RENEW_BEFORE_MS };
    return token;
  }

  async function token(): Promise<string> {
    if (held && now() < held.renewAt) return held.token;
    minting ??= renew().finally(() => {
      minting = undefined;
    });
    return minting;
  }

  client.hook.wrap("request", async (request, options) => {
    const used = await unlessAborted(token(), options.request?.signal).catch((error: unknown) => {
      // Callers of Octokit know a failed request from a bug by its status.
      throw error instanceof GitHubError ? Object.assign(error, { status: 500 }) : error;
    });
    options.headers.authorization = `token ${used}`;
    try {
      return await request(options);
    } catch (error) {
      if ((error as { status?: number }).status === 401 && held?.token === used) held = undefined;
      throw error;
    }
  });
  return { client, token };
}
