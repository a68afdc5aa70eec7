import { randomUUID } from "node:crypto";
import { parseAnthropic } from "./anthropic-request.ts";
import { refuseAsAnthropic } from "./errors.ts";
import { type Completion, halves, type Output, type Protocol } from "./protocol.ts";
import type { ModelUsage } from "./types.ts";

function stopReason({ truncated, calls }: Output): string {
  if (truncated) return "max_tokens";
  return calls.length > 0 ? "tool_use" : "end_turn";
}

function usageFields(usage: ModelUsage | undefined): object | undefined {
  return (
    usage && {
      input_tokens: usage.input,
      cache_creation_input_tokens: usage.cacheWrite,
      cache_read_input_tokens: usage.cacheRead,
      output_tokens: usage.output,
    }
  );
}

function inputOf(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return {};
  }
}

function whole({ prompt, output, usage }: Completion): object {
  return {
    id: `msg_${randomUUID()}`,
    type: "message",
    role: "assistant",
    model: prompt.model,
    content: [
      ...(output.text ? [{ type: "text", text: output.text }] : []),
      ...output.calls.map(({ id, name, json }) => ({ type: "tool_use", id, name, input: inputOf(json) })),
    ],
    stop_reason: stopReason(output),
    stop_sequence: null,
    usage: usageFields(usage),
  };
}

function event(type: string, fields: object = {}): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

function contentEvents({ text, calls }: Output): string[] {
  const prose = {
    start: { type: "text", text: "" },
    deltas: halves(text).map((text) => ({ type: "text_delta", text })),
  };
  const uses = calls.map(({ id, name, json }) => ({
    start: { type: "tool_use", id, name, input: {} },
    deltas: halves(json).map((partial_json) => ({ type: "input_json_delta", partial_json })),
  }));
  return [...(text ? [prose] : []), ...uses].flatMap(({ start, deltas }, index) => [
    event("content_block_start", { index, content_block: start }),
    ...deltas.map((delta) => event("content_block_delta", { index, delta })),
    event("content_block_stop", { index }),
  ]);
}

function events(completion: Completion): { opening: string[]; closing: string[] } {
  const { output, usage } = completion;
  // The first event's output count is a placeholder; the real one comes last.
  const start = whole({ ...completion, usage: usage && { ...usage, output: 1 } });
  const content = contentEvents(output);
  return {
    opening: [
      event("message_start", { message: { ...start, content: [], stop_reason: null } }),
      event("ping"),
      ...content.slice(0, -2),
    ],
    closing: [
      ...content.slice(-2),
      event("message_delta", {
        delta: { stop_reason: stopReason(output), stop_sequence: null },
        usage: usage && { output_tokens: usage.output },
      }),
      event("message_stop"),
    ],
  };
}

export const anthropic: Protocol = {
  name: "anthropic",
  chargesCacheWrites: true,
  isAuthorised(headers, { apiKey, oauthToken }) {
    if (!headers.authorization) return headers["x-api-key"] === apiKey;
    const beta = headers["anthropic-beta"]?.includes("oauth-") ?? false;
    return beta && oauthToken !== undefined && headers.authorization === `Bearer ${oauthToken}`;
  },
  parse: parseAnthropic,
  refuse: refuseAsAnthropic,
  whole,
  events,
};
