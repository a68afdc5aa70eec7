import { errorJson, jsonReply, type Reply } from "../wire/exchange.ts";

/** Something that GitHub's description rules out, or that the stand-in doesn't serve. */
export class Violation extends Error {}

/** An error or a redirect, as GitHub would answer it. */
export class Refusal extends Error {
  readonly reply: Reply;

  constructor(status: number, message: string, more: { errors?: object[]; headers?: Reply["headers"] } = {}) {
    super(message);
    this.reply = jsonReply(status, errorJson(status, message, more.errors), more.headers);
  }
}

export function found<T>(value: T | undefined | false): T {
  if (!value) throw new Refusal(404, "Not Found");
  return value;
}
