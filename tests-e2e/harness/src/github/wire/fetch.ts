import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { Agent, fetch as undiciFetch } from "undici";
import type { Handler, Outcome } from "./exchange.ts";

type Fetch = typeof fetch;

function checkOrigin(url: URL, origin: string): void {
  const allowed = [origin, origin.replace("127.0.0.1", "localhost")];
  if (!allowed.includes(url.origin)) throw new Error(`This fetch reaches only ${origin}, not ${url.origin}.`);
}

/** Real HTTPS to the stand-in. It refuses any other address, so a client without its `baseUrl` fails here. */
export function trustingFetch(origin: string, ca: string): { fetch: Fetch; close(): Promise<void> } {
  const dispatcher = new Agent({ connect: { ca } });
  return {
    async fetch(input, init) {
      checkOrigin(new URL(String(input)), origin);
      return (await undiciFetch(String(input), { ...(init as object), dispatcher })) as unknown as Response;
    },
    close: () => dispatcher.destroy(),
  };
}

async function aborted(signal: AbortSignal): Promise<never> {
  if (!signal.aborted) await once(signal, "abort");
  throw signal.reason;
}

async function toResponse({ reply, end }: Outcome, signal: AbortSignal): Promise<Response> {
  const fail = (): Promise<never> =>
    end === "hang" ? aborted(signal) : Promise.reject(new TypeError("fetch failed"));
  if (!reply) return fail();
  const bytes = Buffer.isBuffer(reply.body) ? reply.body : await buffer(reply.body);
  const body = end ? new ReadableStream({ start: (stream) => stream.enqueue(bytes), pull: fail }) : bytes;
  return new Response(reply.status === 304 ? null : body, reply);
}

/** The same answers and faults with no socket or timer, for simulated time and very many requests. */
export function directFetch(origin: string, handle: Handler): Fetch {
  return async function direct(input, init = {}): Promise<Response> {
    const url = new URL(String(input));
    checkOrigin(url, origin);
    const signal = init.signal ?? new AbortController().signal;
    signal.throwIfAborted();
    const outcome = await handle({
      method: init.method ?? "GET",
      url: url.pathname + url.search,
      headers: { "user-agent": "node", ...Object.fromEntries(new Headers(init.headers)) },
      body: init.body ? Buffer.from(await new Response(init.body).arrayBuffer()) : Buffer.alloc(0),
      signal,
    });
    signal.throwIfAborted();
    const location = outcome.reply?.headers.location;
    if (location && init.redirect !== "manual") return direct(location, init);
    return Object.defineProperty(await toResponse(outcome, signal), "url", { value: url.href });
  };
}
