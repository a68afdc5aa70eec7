import { parseJson } from "./json.ts";
import type { Failure } from "./types.ts";

// Anthropic says it with a 400 or a 429, and OpenAI with the same 429 as for a passing rate limit.
const usedUp =
  /credit balance is too low|reached your (specified )?(workspace )?API usage limits|enforced_spend_limit_reached|insufficient_quota|usage_limit_reached|billing_hard_limit_reached|credit_balance_exhausted|_(spend|usage)_limit_exceeded/i;

const ownFields = ["error", "type", "code", "details", "error_code", "resets_at", "message"];

/** An error can go on to quote the pull request, which must not get to say that the account is used up. */
function ownWords(body: string): string {
  return JSON.stringify(parseJson(body) ?? body, ownFields).slice(0, 500);
}

function resetTime(headers: Headers, body: string, now: number): number | undefined {
  const [, day, time] = /regain access on (\d{4}-\d\d-\d\d) at (\d\d:\d\d) UTC/.exec(body) ?? [];
  return [
    Number(headers.get("anthropic-ratelimit-unified-reset")) * 1000,
    Number(/"resets_at":\s*(\d+)/.exec(body)?.[1]) * 1000,
    Date.parse(`${day}T${time}Z`),
    now + Number(headers.get("retry-after")) * 1000,
  ].find((at) => at > now);
}

/** What a reply that isn't a 2xx means. */
export function rejection(status: number, headers: Headers, body: string, now: number): Failure {
  const detail = `The provider answered ${status}: ${body}`;
  const words = ownWords(body);
  const planUsedUp = status === 429 && headers.get("anthropic-ratelimit-unified-status") === "rejected";
  if (status === 402 || planUsedUp || (status < 500 && usedUp.test(words))) {
    return { kind: "usage_limit", status, resetAt: resetTime(headers, words, now), outage: false, detail };
  }
  if (status >= 300 && status < 400) {
    const cure = "A redirect is not followed, since the key would go with it: correct the base URL.";
    return { kind: "failed", status, outage: false, detail: `The provider answered ${status}. ${cure}` };
  }
  return { kind: "failed", status, outage: status === 401 || status === 429 || status >= 500, detail };
}

export function lostConnection(detail: string): Failure {
  return { kind: "failed", outage: true, detail };
}

function causes(error: unknown, depth = 4): NodeJS.ErrnoException[] {
  return error instanceof Error && depth > 0 ? [error, ...causes(error.cause, depth - 1)] : [];
}

/** `fetch` says only "fetch failed", and keeps the reason in a cause. */
export function explain(error: unknown): string {
  const messages = causes(error).map(({ message, code }) => message || code);
  return messages.join(": ") || String(JSON.stringify(error));
}

const beforeAnyByte =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|ERR_SSL_WRONG_VERSION_NUMBER|ERR_TLS_CERT_.*|CERT_.*|UNABLE_TO_.*|.*SELF_SIGNED_CERT.*)$/;

/** Whether the request surely never left. After any other error, the provider may have served it. */
export function neverSent(error: unknown): boolean {
  return causes(error).some(({ code = "", syscall }) => syscall === "connect" || beforeAnyByte.test(code));
}
