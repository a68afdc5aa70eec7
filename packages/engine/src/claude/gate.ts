import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { Meter } from "../meter/meter.ts";
import type { EngineOptions } from "../types.ts";
import { objection } from "./screen.ts";
import { forward } from "./upstream.ts";

/** The CLI's only way to the provider, for one run. */
export interface Gate {
  /** The variable that lets the CLI in. */
  credential: Record<string, string>;
  /** Lets the model give only this many more replies. */
  limitReplies(count: number): void;
  close(): Promise<void>;
}

const route = /^\/v1(\/messages(\/count_tokens)?(?:\?beta=true)?)$/;
const mostBodyBytes = 32 * 1024 * 1024;

function refusal(status: number, type: string, message: string): Response {
  return Response.json({ type: "error", error: { type, message } }, { status });
}

function digest(value: unknown): Buffer {
  return createHash("sha256").update(String(value)).digest();
}

function newPass({ apiKey, oauthToken }: EngineOptions): {
  header: string;
  value: string;
  env: Gate["credential"];
} {
  if (oauthToken && !apiKey) {
    return {
      header: "authorization",
      value: `Bearer ${oauthToken}`,
      env: { CLAUDE_CODE_OAUTH_TOKEN: oauthToken },
    };
  }
  const throwaway = `sk-gate-${randomBytes(24).toString("hex")}`;
  return { header: "x-api-key", value: throwaway, env: { ANTHROPIC_API_KEY: throwaway } };
}

export async function openGate(socket: string, options: EngineOptions, meter: Meter): Promise<Gate> {
  const pass = newPass(options);
  let repliesLeft = Infinity;

  async function decide(request: IncomingMessage, signal: AbortSignal): Promise<Response> {
    const { method, url = "", headers } = request;
    if (!timingSafeEqual(digest(headers[pass.header]), digest(pass.value))) {
      return refusal(401, "authentication_error", "That is not this run's key.");
    }
    const [, path, counting] = route.exec(url) ?? [];
    if (method !== "POST" || !path)
      return refusal(404, "not_found_error", "The gate forwards only messages.");
    if (!(Number(headers["content-length"]) <= mostBodyBytes)) {
      return refusal(413, "request_too_large", "The request is too large, or doesn't give its length.");
    }
    const body = await text(request);
    const reason = objection(body);
    if (reason) return refusal(400, "invalid_request_error", reason);
    if (repliesLeft <= 0) return refusal(402, "billing_error", "The run has had its last turn.");
    const reply = await forward({ path, headers, body, spends: !counting, signal }, options, meter);
    if (reply.ok && !counting) repliesLeft--;
    return reply;
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // The meter takes requests in turn, so one that the CLI has given up on would hold up its retry.
    const left = new AbortController();
    response.on("close", () => left.abort());
    const reply = await decide(request, left.signal).catch(() =>
      refusal(502, "api_error", "The provider could not be reached."),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    await pipeline(reply.body ?? [], response);
  }

  // A reply that breaks off is passed on as one, and the meter has the reason.
  const server = createServer((request, response) =>
    serve(request, response).catch(() => response.destroy()),
  );
  server.keepAliveTimeout = 0;
  await once(server.listen(socket), "listening");

  return {
    credential: pass.env,
    limitReplies(count) {
      repliesLeft = count;
    },
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
