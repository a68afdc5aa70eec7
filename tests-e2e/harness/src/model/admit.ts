import { demand, InvalidRequest, type Prompt, type Protocol } from "./protocol.ts";
import type { ModelOptions, ModelRequest } from "./types.ts";

export const COUNT_PATH = "/v1/messages/count_tokens";
const PATHS = ["/v1/messages", COUNT_PATH, "/v1/chat/completions"];

function parseJson(raw: string): unknown {
  try {
    return JSON.parse(raw);
  } catch {
    throw new InvalidRequest("The request body is not valid JSON.");
  }
}

/** The prompt of a request that the provider would take. Otherwise throws an `InvalidRequest`. */
export function admit(
  method: string | undefined,
  { path, headers, raw }: ModelRequest,
  protocol: Protocol,
  options: ModelOptions,
): Prompt {
  demand(method === "POST" && PATHS.includes(path), `There is no ${method} ${path}.`, 404);
  demand(
    options.apiKey === null || protocol.isAuthorised(headers, options),
    "The API key is not valid.",
    401,
  );
  for (const [name, value] of Object.entries(options.headers ?? {})) {
    demand(headers[name.toLowerCase()] === value, `The header ${name} is missing or wrong.`, 401);
  }
  demand(headers["content-type"]?.startsWith("application/json"), "The content type must be JSON.");
  const prompt = protocol.parse(parseJson(raw), headers);
  // OpenAI lets the limit out, but no reply without one can be bounded.
  demand(path === COUNT_PATH || prompt.maxTokens > 0, "max_tokens: Field required");
  return prompt;
}
