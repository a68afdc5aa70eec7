import { GitHubError, msUntilReset, type ReplyHeaders } from "../errors.ts";
import type { Log } from "../types.ts";

// Shares of the hourly limit: what is left for posts, and where polls begin to be spread over the time to the reset.
const RESERVE = 0.1;
const LOW = 0.4;

/** What is left of one credential's rate limit. */
export interface Allowance {
  observe(status: number, headers: ReplyHeaders): void;
  pause(ms: number): void;
  /** Throws while no request may be sent. */
  assertRoom(): void;
  /** When another poll may start. */
  readyAt(): number;
}

export function createAllowance(elapsed: () => number, log?: Log): Allowance {
  let pausedUntil = 0;
  let spreadUntil = 0;
  function pause(ms: number): void {
    if (pausedUntil <= elapsed())
      log?.warn({ seconds: Math.ceil(ms / 1000) }, "polling waits for GitHub's rate limit");
    pausedUntil = Math.max(pausedUntil, elapsed() + ms);
  }

  return {
    pause,
    observe(status, headers) {
      const limit = Number(headers["x-ratelimit-limit"]);
      const remaining = Number(headers["x-ratelimit-remaining"]);
      const counted = (headers["x-ratelimit-resource"] ?? "core") === "core";
      if (!counted || !(remaining <= limit * LOW)) return;
      const spare = remaining - limit * RESERVE;
      const resetMs = msUntilReset(headers);
      if (spare < 1) pause(resetMs);
      else if (status !== 304) {
        spreadUntil = Math.min(Math.max(spreadUntil, elapsed()) + resetMs / spare, elapsed() + resetMs);
      }
    },
    assertRoom() {
      const waitMs = pausedUntil - elapsed();
      if (waitMs <= 0) return;
      const message = `Polling waits ${Math.ceil(waitMs / 1000)} s for GitHub's rate limit, and leaves what remains for posts.`;
      throw new GitHubError("rate_limit", message, waitMs);
    },
    readyAt: () => Math.max(pausedUntil, spreadUntil),
  };
}
