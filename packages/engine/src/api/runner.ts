import { apiRoot } from "../endpoint.ts";
import { EngineOptionsError } from "../errors.ts";
import type { Runner } from "../runner.ts";
import type { EngineOptions } from "../types.ts";

export const answerTool = "submit";

export function createApiRunner(options: EngineOptions): Runner {
  const { provider = "anthropic", model, baseUrl, apiKey, headers, log } = options;
  if (!model)
    throw new EngineOptionsError("The api engine needs a model: give its id, as the provider lists it.");
  if (!apiKey && !baseUrl) {
    throw new EngineOptionsError(
      "The api engine needs an API key, or the base URL of a server that asks for none.",
    );
  }
  const connection = { provider, model, root: apiRoot(provider, baseUrl), apiKey, headers, log };
  return {
    answerTool,
    overheadBytes: 2000,
    dropsLastReads: true,
    async run(job) {
      // The SDK takes a while to load, and a process that calls no model needs none of it.
      const [{ connect }, { converse }] = await Promise.all([
        import("./model.ts"),
        import("./conversation.ts"),
      ]);
      return converse(job, await connect(connection, job));
    },
  };
}
