import { explainError, GitHubError } from "@pr-review-agent/poller";
import { App, type Octokit } from "octokit";
import * as v from "valibot";
import { readAppKey } from "./app-key.ts";
import { authenticateAsInstallation, type Installation } from "./installation.ts";
import { readReply } from "./reply.ts";
import type { AppKey, Credentials } from "./types.ts";

const REMEMBER_MS = 3 * 3_600_000;

const InstallationReply = v.object({
  id: v.number(),
  account: v.nullish(v.object({ login: v.optional(v.string()) })),
});
const TokenReply = v.object({
  token: v.pipe(v.string(), v.nonEmpty()),
  expires_at: v.pipe(v.string(), v.isoTimestamp()),
});

interface AppOptions extends AppKey {
  fetch: typeof fetch;
  clientClass(fetch: typeof globalThis.fetch): typeof Octokit;
  /** A client with no authentication, and write pacing of its own. */
  newClient(): Octokit;
  now(): number;
}

const isNotFound = (error: unknown): boolean => error instanceof GitHubError && error.kind === "not_found";

export function appCredentials({
  appId,
  privateKey,
  fetch,
  clientClass,
  newClient,
  now,
}: AppOptions): Credentials {
  const key = readAppKey(privateKey);
  const notingJwt: typeof fetch = (url, init) => {
    const jwt = new Headers(init?.headers).get("authorization")?.split(" ")[1];
    if (jwt) remember(jwt);
    return fetch(url, init);
  };
  const app = new App({ appId, privateKey: key.pem, Octokit: clientClass(notingJwt) }).octokit;
  const tokens = new Map<string, number>();
  const byId = new Map<number, Installation>();
  const byTarget = new Map<string, Installation>();

  function remember(token: string): void {
    for (const [old, madeAt] of tokens) if (now() - madeAt > REMEMBER_MS) tokens.delete(old);
    tokens.set(token, now());
  }

  async function ask<T>(
    schema: v.GenericSchema<unknown, T>,
    subject: string,
    route: string,
    parameters: object,
  ): Promise<{ data: T; date?: string }> {
    const reply = await app.request(route, { ...parameters }).catch((error: unknown) => {
      throw explainError(error, subject);
    });
    return { data: readReply(schema, reply.data, subject), date: reply.headers.date };
  }

  async function mint(id: number): Promise<{ token: string; lastsMs: number }> {
    try {
      const route = "POST /app/installations/{id}/access_tokens";
      const { data, date } = await ask(TokenReply, "the App's token", route, { id });
      remember(data.token);
      return {
        token: data.token,
        lastsMs: Date.parse(data.expires_at) - (Date.parse(String(date)) || now()),
      };
    } catch (error) {
      // An App that is installed again has a new installation.
      if (isNotFound(error)) byTarget.clear();
      throw error;
    }
  }

  async function lookUp(target: string): Promise<v.InferOutput<typeof InstallationReply>> {
    const [owner, repo] = target.split("/");
    const routes = repo
      ? [["GET /repos/{owner}/{repo}/installation", { owner, repo }] as const]
      : ["orgs", "users"].map((kind) => [`GET /${kind}/{owner}/installation`, { owner }] as const);
    for (const [route, parameters] of routes) {
      try {
        return (await ask(InstallationReply, `the App's installation on ${target}`, route, parameters)).data;
      } catch (error) {
        if (!isNotFound(error)) throw error;
      }
    }
    throw new GitHubError(
      "not_found",
      `The App isn't installed on ${target}; install it there, or check the name.`,
    );
  }

  async function installationFor(name: string): Promise<Installation> {
    const target = name.toLowerCase();
    const known = byTarget.get(target) ?? byTarget.get(target.replace(/\/.*/, ""));
    if (known) return known;
    const { id, account } = await lookUp(name);
    const installation =
      byId.get(id) ?? authenticateAsInstallation({ client: newClient(), mint: () => mint(id), now });
    byId.set(id, installation);
    // After a transfer, the account that answers isn't the one in the name.
    byTarget.set(target, installation).set(account?.login?.toLowerCase() ?? target, installation);
    return installation;
  }

  return {
    clientFor: async (target) => (await installationFor(target)).client,
    gitToken: async (repo) => (await installationFor(repo)).token(),
    secrets: () => [...key.secrets, ...tokens.keys()],
  };
}
