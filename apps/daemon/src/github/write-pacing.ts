import type { Log } from "./types.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

// GitHub allows 80 content writes a minute and 500 an hour. Reactions stop early, so that comments have room.
const windows = [
  { ms: MINUTE, comment: 70, reaction: 50 },
  { ms: HOUR, comment: 480, reaction: 380 },
];

type Write = "comment" | "reaction";

function writeOf(url: string, method = "GET"): Write | undefined {
  if (method === "GET") return undefined;
  const { pathname } = new URL(url);
  if (pathname.endsWith("/reactions")) return "reaction";
  return pathname.endsWith("/comments") ? "comment" : undefined;
}

/** When every window has room, given the times of all earlier writes, oldest first. */
function roomAt(sent: readonly number[], write: Write): number {
  return Math.max(...windows.map((window) => (sent.at(-window[write]) ?? -Infinity) + window.ms));
}

/** Shaped like GitHub's own refusal, so that callers need only one way to wait. */
function refusal(seconds: number): Response {
  const message = "Not sent, to stay under GitHub's secondary rate limit.";
  return Response.json({ message }, { status: 403, headers: { "retry-after": String(seconds) } });
}

/** Refuses, at once, a content write that would break a secondary limit. One of these serves one credential. */
export function paceWrites(send: typeof fetch, now: () => number, log?: Log): typeof fetch {
  let sent: number[] = [];
  let limited = false;
  let toldToWaitUntil = 0;

  return async (url, init) => {
    const write = writeOf(String(url), init?.method);
    if (write) {
      const waitMs = Math.max(limited ? roomAt(sent, write) : 0, toldToWaitUntil) - now();
      if (waitMs > 0) {
        log?.debug({ write, waitMs }, "held back a write to stay under GitHub's limits");
        return refusal(Math.ceil(waitMs / 1000));
      }
      sent = [...sent.slice(-500), now()];
    }

    const response = await send(url, init);
    // An Enterprise Server with its limits off sends no such headers.
    limited ||= response.headers.has("x-ratelimit-limit");
    // Other hosts, and the process before a restart, have used room that isn't counted here.
    const seconds = Number(response.headers.get("retry-after"));
    if (write && seconds > 0 && [403, 429].includes(response.status)) {
      toldToWaitUntil = now() + Math.min(seconds * 1000, HOUR);
    }
    return response;
  };
}
