import { ReadableStream } from "node:stream/web";
import { withDeadline } from "@pr-review-agent/poller";

const MAX_REDIRECTS = 5;

interface Confinement {
  fetch: typeof fetch;
  origin: string;
  timeoutMs: number;
}

/** Octokit takes a body that breaks off for an empty one, so it is read here, where that is an error. */
async function buffered(response: Response, url: URL): Promise<Response> {
  // Kept in pieces: a page can be megabytes, and the allocator doesn't give back blocks of that size.
  const chunks: Uint8Array[] = [];
  for await (const chunk of response.body ?? []) chunks.push(chunk);
  const { status, statusText, headers } = response;
  const copy = new Response(chunks.length > 0 ? ReadableStream.from(chunks) : null, {
    status,
    statusText,
    headers,
  });
  return Object.defineProperty(copy, "url", { value: url.href });
}

async function follow({ fetch, origin }: Confinement, first: URL, init: RequestInit): Promise<Response> {
  let url = first;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (url.origin !== origin)
      throw new Error(`refused to go to ${url.origin}, as github.api_url is at ${origin}`);
    const response = await buffered(await fetch(url.href, { ...init, redirect: "manual" }), url);
    const { status, headers } = response;
    if (status < 300 || status >= 400 || status === 304) return response;

    const location = headers.get("location");
    // Any other redirect would turn a write into a read, whose 200 looks like success.
    const keepsMethod = status === 307 || status === 308 || (init.method ?? "GET") === "GET";
    if (!location || !keepsMethod) throw new Error(`a redirect with status ${status} can't be followed`);
    url = new URL(location, url);
  }
  throw new Error("too many redirects");
}

/** Reaches one origin only, whatever a redirect or a link says, and has the whole reply within the timeout. */
export function confineFetch(confinement: Confinement): typeof fetch {
  const ms = confinement.timeoutMs;
  const late = (): Error => new Error(`no whole reply within ${ms / 1000} s`);
  return (url, init) =>
    withDeadline({ ms, late, signal: init?.signal }, (signal) =>
      follow(confinement, new URL(String(url)), { ...init, signal }),
    );
}
