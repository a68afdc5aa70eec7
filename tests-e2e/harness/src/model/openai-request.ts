import { type Block, demand, markLast, type Prompt, shape, toBlock } from "./protocol.ts";

interface Message {
  role: "system" | "developer" | "user" | "assistant" | "tool";
  content?: string | { text?: string }[] | null;
  tool_calls?: { id: string; function: { arguments: string } }[];
  tool_call_id?: string;
  cache_control?: unknown;
}
interface Body {
  model: string;
  messages: Message[];
  max_tokens?: number;
  max_completion_tokens?: number;
  stream?: boolean;
  stream_options?: { include_usage?: boolean };
  tools?: { function: { name: string }; cache_control?: unknown }[];
  prompt_cache_key?: string;
}

const limit = { type: "integer", minimum: 1, maximum: 128_000 };
const checkShape = shape<Body>({
  type: "object",
  required: ["model", "messages"],
  properties: {
    model: { type: "string", minLength: 1 },
    max_tokens: limit,
    max_completion_tokens: limit,
    stream: { type: "boolean" },
    messages: {
      type: "array",
      minItems: 1,
      items: {
        type: "object",
        required: ["role"],
        properties: {
          role: { enum: ["system", "developer", "user", "assistant", "tool"] },
          content: { type: ["string", "array", "null"], items: { type: "object", required: ["type"] } },
          tool_calls: { type: "array", minItems: 1, items: { type: "object", required: ["id", "function"] } },
        },
      },
    },
    tools: {
      type: "array",
      items: {
        type: "object",
        required: ["type", "function"],
        properties: {
          type: { const: "function" },
          function: { type: "object", required: ["name"] },
        },
      },
    },
  },
});

function checkToolResults(messages: Message[]): void {
  let open = new Set<unknown>();
  const unanswered = (): string => `These tool_call_ids did not have response messages: ${[...open]}`;
  for (const message of messages) {
    if (message.role === "tool") {
      demand(open.delete(message.tool_call_id), "A 'tool' message must answer a message with 'tool_calls'.");
      continue;
    }
    demand(open.size === 0, unanswered());
    open = new Set(message.tool_calls?.map(({ id }) => id));
  }
  demand(open.size === 0, unanswered());
}

function messageBlock(message: Message): Block {
  const { role, content, tool_calls = [] } = message;
  const prose = typeof content === "string" ? [content] : (content ?? []).map(({ text }) => text);
  const text = [...prose, ...tool_calls.map((call) => call.function.arguments)].join("\n");
  return toBlock(role === "developer" ? "system" : role, text, message);
}

export function parseOpenAi(json: unknown): Prompt {
  const body = checkShape(json);
  checkToolResults(body.messages);
  demand(body.stream || !body.stream_options, "'stream_options' is only allowed when 'stream' is enabled.");
  demand(
    !(body.max_tokens && body.max_completion_tokens),
    "Set 'max_tokens' or 'max_completion_tokens', not both.",
  );
  const tools = body.tools ?? [];
  const blocks = [...tools.map((tool) => toBlock("tools", "", tool)), ...body.messages.map(messageBlock)];
  return {
    model: body.model,
    stream: body.stream ?? false,
    maxTokens: body.max_tokens ?? body.max_completion_tokens ?? 0,
    tools: tools.map((tool) => tool.function.name),
    blocks: body.prompt_cache_key ? markLast(blocks) : blocks,
    turn: body.messages.filter(({ role }) => role === "assistant").length,
    reportsUsage: !body.stream || Boolean(body.stream_options?.include_usage),
  };
}
