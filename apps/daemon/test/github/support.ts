import { once } from "node:events";
import { createServer } from "node:http";
import { startGitHub } from "@pr-review-agent/harness/github";
import { onTestFinished } from "vitest";
import { createGitHub } from "../../src/github/index.ts";

export const MINUTE = 60_000;

/** A stand-in with `acme/shop#1`, and a clock that both sides share and that only `later` moves. */
export async function standIn(options = {}) {
  let time = Date.now();
  const server = await startGitHub({ now: () => time, ...options });
  onTestFinished(() => server.close());
  const repo = await server.addRepo("acme/shop", { collaborators: { agent: "write" } });
  const pull = await repo.openPull();
  const auth = { token: server.token("agent") };
  const connect = (overrides = {}) =>
    createGitHub({ apiUrl: server.apiUrl, auth, fetch: server.fetch, now: () => time, ...overrides });
  function later(ms) {
    time += ms;
  }
  return { server, repo, pull, connect, later };
}

export const address = { repo: "acme/shop", number: 1 };
const issue = { owner: "acme", repo: "shop", issue_number: 1 };
export const comment = (client) => client.rest.issues.createComment({ ...issue, body: "Done." });
export const react = (client) => client.rest.reactions.createForIssue({ ...issue, content: "eyes" });

/** Another server on loopback, which counts its visits. */
export async function bystander() {
  const visits = [];
  const server = createServer((request, response) => {
    visits.push(request.url);
    response.end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, visits };
}
