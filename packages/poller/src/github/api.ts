import { json } from "node:stream/consumers";
import * as v from "valibot";
import { withDeadline } from "../abort.ts";
import { explainError, GitHubError, isKind, type ReplyHeaders, unreadable } from "../errors.ts";
import type { Client } from "../options.ts";
import type { Allowance } from "../schedule/allowance.ts";
import type { Pacer } from "../schedule/pacer.ts";
import type { Log } from "../types.ts";

const TIMEOUT_MS = 30_000;

export interface Api {
  client: Client;
  /** The repository or owner that messages name. */
  subject: string;
  pacer: Pacer;
  allowance: Allowance;
  signal: AbortSignal;
  log?: Log;
}

interface Reply {
  status: number;
  url: string;
  headers: ReplyHeaders;
  data: unknown;
}

export type Schema<T> = v.GenericSchema<unknown, T>;

export interface Page<T> {
  /** The list has the ETag that was sent, and there are no entries. */
  unchanged: boolean;
  entries: T[];
  etag?: string;
  hasNext: boolean;
  /** Where the reply came from, after redirects. */
  url: string;
}

/** One try, whatever plugins the client has. A 304 is a reply, not an error. */
async function exchange({ client, subject, signal }: Api, route: string, parameters: object): Promise<Reply> {
  const late = (): Error => new GitHubError("unavailable", `GitHub did not answer for ${subject} in time.`);
  return withDeadline({ ms: TIMEOUT_MS, late, signal }, (stop) => {
    // Octokit's own parser looks for big integers, which takes many times as long, and every trigger waits for it.
    const request = { signal: stop, retries: 0, parseSuccessResponseBody: false };
    return client.request(route, { ...parameters, request }).then(
      async (reply) => ({ ...reply, data: await json(reply.data).catch(() => undefined) }),
      (error) => {
        if (error.status === 304) return error.response;
        throw error;
      },
    );
  });
}

async function send(api: Api, lane: "list" | "lookup", route: string, parameters: object): Promise<Reply> {
  await api.pacer.take(lane, api.signal);
  api.allowance.assertRoom();
  try {
    const reply = await exchange(api, route, parameters);
    api.allowance.observe(reply.status, reply.headers);
    return reply;
  } catch (thrown) {
    api.signal.throwIfAborted();
    const { response } = thrown as { response?: Reply };
    if (response) api.allowance.observe(response.status, response.headers);
    const error = explainError(thrown, api.subject);
    if (isKind(error, "rate_limit")) api.allowance.pause(error.waitMs ?? 0);
    throw error;
  }
}

/** One object, which something waits for: it may go ahead of the lists. */
export async function lookUp<T>(api: Api, schema: Schema<T>, route: string, parameters: object): Promise<T> {
  const result = v.safeParse(schema, (await send(api, "lookup", route, parameters)).data);
  if (!result.success) throw unreadable(api.subject);
  return result.output;
}

export interface ListRequest<T> {
  route: string;
  parameters: object;
  schema: Schema<T>;
  /** The field that holds the list, where the reply isn't one itself. */
  field?: string;
}

/** A reply that is no list is an error. A malformed entry is only logged. */
export async function readPage<T>(
  api: Api,
  list: ListRequest<T>,
  paging: object,
  etag?: string,
): Promise<Page<T>> {
  const conditional = etag ? { headers: { "if-none-match": etag } } : {};
  const reply = await send(api, "list", list.route, { ...list.parameters, ...paging, ...conditional });
  const { url, headers } = reply;
  if (reply.status === 304) return { unchanged: true, entries: [], etag, hasNext: false, url };

  const data = list.field ? (reply.data as Record<string, unknown> | null)?.[list.field] : reply.data;
  if (!Array.isArray(data)) throw unreadable(api.subject);
  const entries = data.flatMap((entry) => {
    const result = v.safeParse(list.schema, entry);
    if (result.success) return [result.output];
    const id = typeof entry?.id === "number" ? entry.id : undefined;
    api.log?.warn(
      { repo: api.subject, id, field: v.getDotPath(result.issues[0]) },
      "skipped a malformed entry",
    );
    return [];
  });
  const hasNext = data.length > 0 && String(headers.link).includes('rel="next"');
  return { unchanged: false, entries, etag: headers.etag?.toString(), hasNext, url };
}

export function ownerAndRepo(name: string): { owner?: string; repo?: string } {
  const [owner, repo] = name.split("/");
  return { owner, repo };
}
