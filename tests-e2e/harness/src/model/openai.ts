import { randomUUID } from "node:crypto";
import { refuseAsOpenAi } from "./errors.ts";
import { parseOpenAi } from "./openai-request.ts";
import { type Completion, halves, type Output, type Prompt, type Protocol } from "./protocol.ts";
import type { ModelUsage } from "./types.ts";

function finishReason({ truncated, calls }: Output): string {
  if (truncated) return "length";
  return calls.length > 0 ? "tool_calls" : "stop";
}

function usageFields({ input, output, cacheRead }: ModelUsage): object {
  return {
    prompt_tokens: input + cacheRead,
    completion_tokens: output,
    total_tokens: input + cacheRead + output,
    prompt_tokens_details: { cached_tokens: cacheRead },
  };
}

function envelope(object: string, { model }: Prompt): object {
  return { id: `chatcmpl-${randomUUID()}`, object, created: Math.floor(Date.now() / 1000), model };
}

function whole({ prompt, output, usage }: Completion): object {
  const calls = output.calls.map(({ id, name, json }) => ({
    id,
    type: "function",
    function: { name, arguments: json },
  }));
  const message = {
    role: "assistant",
    content: output.text || null,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
  return {
    ...envelope("chat.completion", prompt),
    choices: [{ index: 0, message, finish_reason: finishReason(output) }],
    usage: usage && usageFields(usage),
  };
}

function events({ prompt, output, usage }: Completion): { opening: string[]; closing: string[] } {
  const head = envelope("chat.completion.chunk", prompt);
  const chunk = (fields: object): string => `data: ${JSON.stringify({ ...head, ...fields })}\n\n`;
  const delta = (delta: object, finish_reason: string | null = null): string =>
    chunk({ choices: [{ index: 0, delta, finish_reason }] });
  const content = [
    ...halves(output.text).map((content) => delta({ content })),
    ...output.calls.flatMap(({ id, name, json }, index) => [
      delta({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
      ...halves(json).map((piece) => delta({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
  return {
    opening: [delta({ role: "assistant", content: "" }), ...content.slice(0, -1)],
    closing: [
      ...content.slice(-1),
      delta({}, finishReason(output)),
      ...(usage ? [chunk({ choices: [], usage: usageFields(usage) })] : []),
      "data: [DONE]\n\n",
    ],
  };
}

export const openai: Protocol = {
  name: "openai",
  chargesCacheWrites: false,
  isAuthorised: (headers, { apiKey }) => headers.authorization === `Bearer ${apiKey}`,
  parse: parseOpenAi,
  refuse: refuseAsOpenAi,
  whole,
  events,
};
