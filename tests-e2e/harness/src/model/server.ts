import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { admit, COUNT_PATH } from "./admit.ts";
import { anthropic } from "./anthropic.ts";
import { createPromptCache } from "./cache.ts";
import { deliver, sendJson } from "./deliver.ts";
import { generate } from "./generate.ts";
import { openai } from "./openai.ts";
import { InvalidRequest, type Prompt, type Protocol } from "./protocol.ts";
import { describe, newRecord } from "./record.ts";
import type { ModelOptions, ModelRequest, ModelUsage, StandInModel, Step } from "./types.ts";

const DEFAULT_KEY = "made-up-model-key-0123456789";

export async function startModel(given: ModelOptions): Promise<StandInModel> {
  const options = { ...given, apiKey: given.apiKey === undefined ? DEFAULT_KEY : given.apiKey };
  const { bytesPerToken = 3.5, keepRequests = Infinity } = options;
  const cache = createPromptCache(bytesPerToken, options.cache ?? true);
  const requests: ModelRequest[] = [];
  const total = { input: 0, output: 0, cacheWrite: 0, cacheRead: 0, requests: 0 };
  const arrivals = new EventEmitter().setMaxListeners(0);
  let playing = { script: options.script, asked: 0 };

  async function nextStep(request: ModelRequest): Promise<Step> {
    const { script } = playing;
    request.index = playing.asked++;
    total.requests++;
    // Later, so that whoever waits finds the request charged.
    setImmediate(() => arrivals.emit("request"));
    return Array.isArray(script) ? (script[request.index] ?? script.at(-1) ?? {}) : script(request);
  }

  function charge(request: ModelRequest, protocol: Protocol, prompt: Prompt, output: number): ModelUsage {
    const tokens = Math.ceil(request.bytes / bytesPerToken);
    const { read, written } = cache(prompt);
    const cacheRead = Math.min(read, tokens);
    const cacheWrite = protocol.chargesCacheWrites ? Math.min(written, tokens - cacheRead) : 0;
    request.usage = { input: tokens - cacheRead - cacheWrite, output, cacheWrite, cacheRead };
    for (const kind of ["input", "output", "cacheWrite", "cacheRead"] as const)
      total[kind] += request.usage[kind];
    return request.usage;
  }

  async function follow(
    request: ModelRequest,
    protocol: Protocol,
    prompt: Prompt,
    response: ServerResponse,
  ): Promise<void> {
    const step = await nextStep(request);
    if (step.error || step.reset) {
      if (step.delayMs) await setTimeout(step.delayMs, undefined, { ref: false });
      if (step.reset) response.socket?.resetAndDestroy();
      else sendJson(response, protocol.refuse(step));
      return;
    }
    // Charged before the delay: a client that leaves has still been served.
    const output = generate(step, prompt, bytesPerToken);
    const usage = charge(request, protocol, prompt, output.tokens);
    if (step.delayMs) await setTimeout(step.delayMs, undefined, { ref: false });
    deliver(
      response,
      protocol,
      { prompt, output, usage: prompt.reportsUsage && !step.noUsage ? usage : undefined },
      step,
    );
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const protocol = incoming.url?.includes("/chat/") ? openai : anthropic;
    const request = newRecord(incoming, protocol, await text(incoming));
    requests.push(request);
    requests.splice(0, requests.length - keepRequests);
    try {
      const prompt = admit(incoming.method, request, protocol, options);
      Object.assign(request, describe(prompt));
      if (request.path !== COUNT_PATH) await follow(request, protocol, prompt, response);
      else
        sendJson(response, { status: 200, body: { input_tokens: Math.ceil(request.bytes / bytesPerToken) } });
    } catch (error) {
      request.rejection = (error as Error).message;
      const status = error instanceof InvalidRequest ? error.status : 500;
      sendJson(response, protocol.refuse({ error: status }, request.rejection));
    }
    if (response.headersSent) request.status = response.statusCode;
  }

  // Only reading the body can fail here, when the client has gone.
  const server = createServer((incoming, response) =>
    answer(incoming, response).catch(() => response.destroy()),
  );
  // An idle connection that closed under a slow client would look like a fault nobody scripted.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");

  async function close(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    apiKey: options.apiKey ?? "",
    requests,
    get total() {
      const budgetTokens = total.input + total.cacheWrite + total.output + Math.ceil(total.cacheRead / 10);
      return { ...total, budgetTokens };
    },
    setScript(script) {
      playing = { script, asked: 0 };
    },
    async waitForRequests(count) {
      while (total.requests < count) await once(arrivals, "request");
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
