import { jsonSchema, type LanguageModel, type ModelMessage, streamText, type ToolSet } from "ai";
import { jsonSchemaOf } from "../results/schemas.ts";
import type { Job } from "../runner.ts";
import type { Log, Provider } from "../types.ts";
import { followingAdvice, forOpenAi, isOpenAi } from "./openai.ts";
import { answerTool } from "./runner.ts";
import { readingTools, type ToolCall } from "./tools.ts";

interface Connection {
  provider: Provider;
  model: string;
  root: string;
  apiKey?: string;
  headers?: Record<string, string>;
  log?: Log;
}

export interface Turn {
  /** What the model wrote, to be sent back unchanged. */
  said: ModelMessage[];
  calls: ToolCall[];
  truncated: boolean;
}

/** One reply of the model. Rejects if there was none. */
export type Ask = (messages: readonly ModelMessage[]) => Promise<Turn>;

async function languageModel(connection: Connection, job: Job): Promise<LanguageModel> {
  const { provider, model, root, apiKey, headers, log } = connection;
  const send = provider === "anthropic" ? job.meter.fetch : followingAdvice(job.meter, log);
  const settings = { baseURL: root, headers, fetch: send as typeof fetch };
  if (provider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Given no key, the SDK would send the one in the environment to this server.
    return createAnthropic({ ...settings, apiKey: apiKey || "none" })(model);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({
    ...settings,
    name: provider,
    apiKey,
    includeUsage: true,
    transformRequestBody: isOpenAi(root) ? forOpenAi(job.user) : undefined,
  })(model);
}

const breakpoint = { providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } } };

/** Marks where this request ends, and where the last one did: the provider looks back only 20 blocks for that. */
function withBreakpoints(messages: readonly ModelMessage[]): ModelMessage[] {
  const previousEnd = messages.findLastIndex(({ role }) => role === "assistant") - 1;
  return messages.map((message, index) =>
    index === previousEnd || index === messages.length - 1 ? { ...message, ...breakpoint } : message,
  );
}

function declareTools(job: Job): ToolSet {
  const reading = Object.entries(readingTools).map(([name, { description, input }]) => [
    name,
    { description, inputSchema: jsonSchema(jsonSchemaOf(input)) },
  ]);
  const answer = { description: "Gives your result, and ends the run.", inputSchema: jsonSchema(job.schema) };
  return { ...Object.fromEntries(reading), [answerTool]: answer };
}

export async function connect(connection: Connection, job: Job): Promise<Ask> {
  // By default the SDK prints its warnings to stdout, where a command's result goes.
  globalThis.AI_SDK_LOG_WARNINGS ??= false;
  const model = await languageModel(connection, job);
  const tools = declareTools(job);
  // Several other servers refuse a limit above 8,192.
  const maxOutputTokens = connection.provider === "anthropic" || isOpenAi(connection.root) ? 16_000 : 8192;

  return async (messages) => {
    const errors: unknown[] = [];
    const reply = streamText({
      model,
      tools,
      maxOutputTokens,
      system: { role: "system", content: job.system, ...breakpoint },
      messages: withBreakpoints(messages),
      // Calls are read only once they are whole, and the provider then checks their JSON.
      providerOptions: { anthropic: { toolStreaming: false } },
      abortSignal: job.signal,
      onError: ({ error }) => void errors.push(error),
    });
    await reply.consumeStream({ onError: (error) => errors.push(error) });
    connection.log?.debug({ ...job.meter.usage() }, "model request ended");
    if (errors.length > 0) throw errors[0];
    // The SDK takes an Anthropic stream that closes early for a whole reply.
    const fault = job.meter.fault();
    if (fault) throw new Error(fault.detail);
    return {
      said: (await reply.response).messages.filter(({ role }) => role === "assistant"),
      calls: await reply.toolCalls,
      truncated: (await reply.finishReason) === "length",
    };
  };
}
