import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "vitest";

export const LISTEN = "127.0.0.1:0";

const noCredentials = { GITHUB_TOKEN: undefined, ANTHROPIC_API_KEY: undefined };

/** A command of somebody who only watches, and so has no token and no key. */
export const watch = (shop, ...args) => shop.run(args, { env: noCredentials });

export async function watchJson(shop, ...args) {
  const { status, stdout, stderr } = await watch(shop, ...args, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

export const keyOf = (shop, pull, mention) => `${shop.repo.id}-${pull.number}-conversation-${mention.id}`;

export async function startServing(shop, env) {
  const daemon = await shop.start({ env });
  return { daemon, url: (await daemon.logged("listening")).url };
}

/** Unlike fetch, it can send any Host header, and can leave a body unfinished. */
export async function send(url, { headers, body, unfinished } = {}) {
  const sending = request(url, { method: body === undefined ? "GET" : "POST", headers, agent: false });
  if (unfinished) sending.write(body);
  else sending.end(body);
  const [reply] = await once(sending, "response");
  const answer = { status: reply.statusCode, headers: reply.headers, text: await text(reply) };
  sending.on("error", () => {}).destroy();
  return answer;
}
