import type { Octokit } from "octokit";
import { failureOfReply, type ReplyHeaders, RequestFailure } from "./failure.ts";

export const DEFAULT_TIMEOUT_MS = 20_000;

// Octokit wraps whatever fetch throws, so these come from code. Other errors come from renewing a token.
const bugs = [TypeError, RangeError, ReferenceError];

export type GitHubClient = Pick<Octokit, "request">;

export interface Connection {
  octokit: GitHubClient;
  timeoutMs: number;
  now(): number;
  signal?: AbortSignal;
}

interface Reply {
  data: unknown;
  headers: ReplyHeaders;
}

interface OctokitError extends Error {
  status?: unknown;
  response?: { status?: number; headers?: ReplyHeaders };
}

/** Runs after octokit's own waits and token renewal, and the request leaves in the same tick. It throws to stop that. */
type LastCheck = () => Promise<void>;

async function exchange(
  { octokit, now }: Connection,
  route: string,
  parameters: object,
  stop: AbortController,
  lastCheck?: LastCheck,
): Promise<Reply> {
  const send: typeof fetch = octokit.request.endpoint.DEFAULTS.request?.fetch ?? fetch;
  let hiddenStatus: number | undefined;

  const guardedFetch: typeof fetch = async (url, init) => {
    await lastCheck?.().catch((error: unknown) => stop.abort(error));
    stop.signal.throwIfAborted();
    const response = await send(url, init);
    if (response.status !== 403 && response.status !== 429) return response;
    // On these two the throttle plugin sleeps and sends again, and it has no switch for one request.
    hiddenStatus = response.status;
    return new Response(response.body, { status: 400, headers: response.headers });
  };

  try {
    const request = { fetch: guardedFetch, retries: 0, signal: stop.signal };
    return await octokit.request(route, { ...parameters, request });
  } catch (error) {
    const { status, response, message } = error as OctokitError;
    if (bugs.some((bug) => error instanceof bug)) throw error;
    if (!response || typeof status !== "number")
      throw new RequestFailure("no_answer", `GitHub did not answer: ${message}`);
    throw failureOfReply(hiddenStatus ?? status, response.headers ?? {}, message, now());
  }
}

/** One request, sent at most once whatever plugins the client has. Throws a `RequestFailure`. */
export async function request(
  connection: Connection,
  route: string,
  parameters: object,
  lastCheck?: LastCheck,
): Promise<Reply> {
  const { signal, timeoutMs } = connection;
  const aborted = new RequestFailure("aborted", "The request was aborted.");
  if (signal?.aborted) throw aborted;

  const stop = new AbortController();
  const onAbort = (): void => stop.abort(aborted);
  signal?.addEventListener("abort", onAbort);
  const timer = setTimeout(() => {
    stop.abort(new RequestFailure("no_answer", `GitHub did not answer within ${timeoutMs / 1000} s.`));
  }, timeoutMs);
  // Octokit's queues and token renewal ignore the signal.
  const stopped = new Promise<never>((_, reject) => {
    stop.signal.addEventListener("abort", () => reject(stop.signal.reason));
  });

  try {
    return await Promise.race([stopped, exchange(connection, route, parameters, stop, lastCheck)]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onAbort);
  }
}
