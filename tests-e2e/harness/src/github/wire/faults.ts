import { STATUS_CODES } from "node:http";
import { buffer } from "node:stream/consumers";
import { errorJson, jsonReply, type Outcome, type Reply } from "./exchange.ts";

/** With `after`, the request takes effect first. The kinds that damage a reply always let it take effect. */
export type Fault =
  | { kind: "status"; status: number; after?: boolean; message?: string; headers?: Record<string, string> }
  | { kind: "rate-limit"; status?: 403 | 429; retryAfter?: number }
  | { kind: "reset" | "hang"; after?: boolean }
  /** Half of the body; then the connection drops, stays silent, or ends as if that were all. */
  | { kind: "cut" | "stall" | "truncate" }
  /** One entry of a list is replaced, by default with an object that has only an unusable id. */
  | { kind: "malformed"; index?: number; entry?: unknown };

export const secondaryLimitMessage =
  "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.";

const bytesOf = async ({ body }: Reply): Promise<Buffer> => (Buffer.isBuffer(body) ? body : buffer(body));

async function halve(reply: Reply, kind: "cut" | "stall" | "truncate"): Promise<Outcome> {
  const whole = await bytesOf(reply);
  const body = whole.subarray(0, whole.length >> 1);
  if (kind === "truncate") return { reply: { ...reply, body } };
  const headers = { ...reply.headers, "content-length": String(whole.length) };
  return { reply: { ...reply, headers, body }, end: kind === "cut" ? "reset" : "hang" };
}

async function replaceEntry(reply: Reply, index: number, entry: unknown): Promise<Outcome> {
  if (reply.status !== 200 || !reply.headers["content-type"]?.includes("json")) return { reply };
  const json = JSON.parse((await bytesOf(reply)).toString());
  const list = json.repositories ?? json;
  if (Array.isArray(list)) list.splice(index, 1, entry);
  return { reply: jsonReply(200, Array.isArray(list) ? json : entry, reply.headers) };
}

export async function applyFault(fault: Fault, answer: () => Promise<Reply>): Promise<Outcome> {
  if ("after" in fault && fault.after) await bytesOf(await answer());
  switch (fault.kind) {
    case "status": {
      const { status, message = STATUS_CODES[status] ?? "Error", headers } = fault;
      return { reply: jsonReply(status, errorJson(status, message), headers) };
    }
    case "rate-limit": {
      const { status = 403, retryAfter } = fault;
      const headers = retryAfter === undefined ? undefined : { "retry-after": String(retryAfter) };
      return { reply: jsonReply(status, errorJson(status, secondaryLimitMessage), headers) };
    }
    case "reset":
    case "hang":
      return { end: fault.kind };
    case "malformed": {
      const { index = 0, entry = { id: "malformed" } } = fault;
      return replaceEntry(await answer(), index, entry);
    }
    default:
      return halve(await answer(), fault.kind);
  }
}
