import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { Handler, Outcome } from "./exchange.ts";

async function send(response: ServerResponse, { reply, end }: Outcome): Promise<void> {
  if (reply) {
    const { status, headers, body } = reply;
    if (!Buffer.isBuffer(body)) return pipeline(body, response.writeHead(status, headers));
    response.writeHead(status, status === 304 ? headers : { "content-length": body.length, ...headers });
    if (!end) return void response.end(body);
    await new Promise((resolve) => response.write(body, resolve));
  }
  if (end === "reset") response.destroy();
}

async function serve(handle: Handler, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const gone = new AbortController();
  response.once("close", () => response.writableFinished || gone.abort());
  const outcome = await handle({
    method: request.method ?? "GET",
    url: request.url ?? "/",
    headers: request.headers as Record<string, string>,
    body: await buffer(request),
    signal: gone.signal,
  });
  await send(response, outcome);
}

export function requestListener(handle: Handler): RequestListener {
  // The handler never rejects, so a failure here is a client that has gone.
  return (request, response) => void serve(handle, request, response).catch(() => response.destroy());
}
