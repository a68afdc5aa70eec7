const DEFAULT_WAIT_MS = 60_000;
const MIN_WAIT_MS = 1000;
const MAX_WAIT_MS = 6 * 3_600_000;

export type ReplyHeaders = Record<string, string | number | undefined>;

type FailureKind =
  /** A 4xx. Nothing was written. */
  | "rejected"
  | "rate_limited"
  /** A 5xx, which GitHub can give after a write that it made. */
  | "server_error"
  /** A timeout, a lost connection or an unreadable reply. A write may still be under way. */
  | "no_answer"
  | "aborted";

/** Anything that a request can run into, as opposed to a bug of ours. */
export class RequestFailure extends Error {
  override readonly name = "RequestFailure";

  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly details: { status?: number; waitMs?: number } = {},
  ) {
    super(message);
  }
}

function rateLimitWait(
  status: number,
  headers: ReplyHeaders,
  message: string,
  now: number,
): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  if (headers["retry-after"] !== undefined) return Number(headers["retry-after"]) * 1000;
  if (String(headers["x-ratelimit-remaining"]) === "0") {
    // Measured on GitHub's clock, since ours may be off.
    const repliedAt = Date.parse(String(headers.date)) || now;
    return Number(headers["x-ratelimit-reset"]) * 1000 - repliedAt + MIN_WAIT_MS;
  }
  return status === 429 || /rate limit|abuse detection/i.test(message) ? DEFAULT_WAIT_MS : undefined;
}

export function failureOfReply(
  status: number,
  headers: ReplyHeaders,
  message: string,
  now: number,
): RequestFailure {
  const text = `GitHub answered ${status}: ${message}`;
  const wait = rateLimitWait(status, headers, message, now);
  if (wait === undefined)
    return new RequestFailure(status < 500 ? "rejected" : "server_error", text, { status });
  const waitMs = Number.isNaN(wait) ? DEFAULT_WAIT_MS : Math.min(Math.max(wait, MIN_WAIT_MS), MAX_WAIT_MS);
  return new RequestFailure("rate_limited", text, { status, waitMs });
}

export function unreadable(what: string): RequestFailure {
  return new RequestFailure("no_answer", `GitHub's reply with ${what} was cut short or unreadable.`);
}
