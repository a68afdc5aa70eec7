import type { IncomingHttpHeaders } from "node:http";
import { apiRoot } from "../endpoint.ts";
import type { Meter } from "../meter/meter.ts";
import { scrub } from "../scrub.ts";
import type { EngineOptions } from "../types.ts";

export interface Forwarded {
  /** After `/v1`, with its query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  spends: boolean;
  signal: AbortSignal;
}

const requestHeader = /^(accept|content-type|user-agent|x-app|(anthropic|x-stainless|x-claude-code)-.*)$/;
// Not `location`, which the CLI would follow round the meter.
const replyHeader = /^(content-type|retry-after(-ms)?|x-should-retry|request-id|anthropic-ratelimit-.*)$/;

function headersFor(
  incoming: IncomingHttpHeaders,
  { apiKey, oauthToken, headers: extra = {} }: EngineOptions,
): Headers {
  const headers = new Headers();
  for (const [name, value] of Object.entries(incoming))
    if (requestHeader.test(name)) headers.set(name, String(value));
  if (apiKey) headers.set("x-api-key", apiKey);
  else if (oauthToken) headers.set("authorization", `Bearer ${oauthToken}`);
  for (const [name, value] of Object.entries(extra)) headers.set(name, value);
  return headers;
}

/** Sends a request of the CLI's to the provider with the real credential, and gives the reply that the CLI may see. */
export async function forward(request: Forwarded, options: EngineOptions, meter: Meter): Promise<Response> {
  const { path, body, signal, spends } = request;
  const send = spends ? meter.fetch : (options.fetch ?? fetch);
  const reply = await send(apiRoot("anthropic", options.baseUrl) + path, {
    method: "POST",
    headers: headersFor(request.headers, options),
    body,
    signal,
    redirect: "manual",
  });
  const headers = [...reply.headers].filter(([name]) => replyHeader.test(name));
  // An error can quote the key that it refuses.
  const content = reply.ok ? reply.body : scrub(await reply.text(), options) || null;
  return new Response(content, { status: reply.status, headers });
}
