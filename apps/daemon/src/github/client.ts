import { Octokit } from "octokit";
import type { Log } from "./types.ts";

/** Both plugins are off: they send a write again after a 502, and sleep through a rate limit ignoring aborts. */
export function clientClass(apiUrl: string, fetch: typeof globalThis.fetch, log?: Log): typeof Octokit {
  const note = (detail: string): void => log?.warn({ detail }, "a warning from GitHub's client");
  const octokitLog = { debug() {}, info() {}, warn: note, error: note };
  return Octokit.defaults({
    baseUrl: apiUrl.replace(/\/+$/, ""),
    userAgent: "pr-review-agent",
    retry: { enabled: false },
    throttle: { enabled: false },
    log: octokitLog,
    request: { fetch, log: octokitLog },
  });
}
