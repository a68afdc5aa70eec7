import type { Refusal } from "./protocol.ts";
import type { ModelError, Step } from "./types.ts";

type Shape = [status: number, fields: Record<string, unknown>, headers?: Record<string, string>];

function timesOf({ resetsAt = Date.now() + 3_600_000, retryAfterSeconds = 1 }: Step): {
  seconds: number;
  regain: string;
  retry: Record<string, string>;
} {
  const iso = new Date(resetsAt).toISOString();
  return {
    seconds: Math.floor(resetsAt / 1000),
    regain: `You will regain access on ${iso.slice(0, 10)} at ${iso.slice(11, 16)} UTC.`,
    retry: { "retry-after": String(retryAfterSeconds) },
  };
}

export function refuseAsAnthropic(step: Step, message?: string): Refusal {
  const { seconds, regain, retry } = timesOf(step);
  const invalid = "invalid_request_error";
  const shapes: Record<ModelError, Shape> = {
    400: [400, { type: invalid, message: "The request is not valid." }],
    401: [401, { type: "authentication_error", message: "invalid x-api-key" }],
    404: [404, { type: "not_found_error", message: "model: not found" }],
    429: [429, { type: "rate_limit_error", message: "This request would exceed your rate limit." }, retry],
    500: [500, { type: "api_error", message: "Internal server error" }],
    529: [529, { type: "overloaded_error", message: "Overloaded" }],
    usage_limit: [
      429,
      { type: "rate_limit_error", message: "This request would exceed your account's rate limit." },
      {
        "x-should-retry": "false",
        "anthropic-ratelimit-unified-status": "rejected",
        "anthropic-ratelimit-unified-reset": String(seconds),
        "anthropic-ratelimit-unified-representative-claim": "five_hour",
      },
    ],
    spend_limit: [
      400,
      { type: invalid, message: `You have reached your specified API usage limits. ${regain}` },
    ],
    credit: [400, { type: invalid, message: "Your credit balance is too low to access the Anthropic API." }],
  };
  const [status, error, headers] = shapes[step.error ?? 400];
  const body = { type: "error", error: { ...error, message: message ?? error.message }, request_id: "req_0" };
  return { status, headers, body };
}

export function refuseAsOpenAi(step: Step, message?: string): Refusal {
  const { seconds, retry } = timesOf(step);
  const invalid = "invalid_request_error";
  const quota = "You exceeded your current quota, please check your plan and billing details.";
  const shapes: Record<ModelError, Shape> = {
    400: [400, { type: invalid, message: "The request is not valid." }],
    401: [401, { type: invalid, code: "invalid_api_key", message: "Incorrect API key provided." }],
    404: [404, { type: invalid, code: "model_not_found", message: "The model does not exist." }],
    429: [429, { type: "tokens", code: "rate_limit_exceeded", message: "Rate limit reached." }, retry],
    500: [500, { type: "server_error", message: "The server had an error while processing your request." }],
    529: [529, { type: "server_error", message: "The engine is currently overloaded." }],
    usage_limit: [
      429,
      { type: "usage_limit_reached", message: "The usage limit has been reached", resets_at: seconds },
    ],
    spend_limit: [
      400,
      { type: invalid, code: "billing_hard_limit_reached", message: "Billing hard limit has been reached" },
    ],
    credit: [429, { type: "insufficient_quota", code: "insufficient_quota", message: quota }],
  };
  const [status, error, headers] = shapes[step.error ?? 400];
  const body = { error: { param: null, code: null, ...error, message: message ?? error.message } };
  return { status, headers, body };
}
