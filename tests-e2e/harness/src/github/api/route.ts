import type { RecordedRequest } from "../wire/exchange.ts";
import { canRead } from "../world/access.ts";
import type { Caller } from "../world/accounts.ts";
import type { Repo } from "../world/repo.ts";
import type { World } from "../world/world.ts";
import { found, Refusal } from "./errors.ts";
import type { Limiter } from "./limits.ts";

export interface Call {
  world: World;
  request: RecordedRequest;
  caller: Caller | undefined;
  params: Record<string, string>;
  limiter: Limiter | undefined;
}

export interface Answer {
  status?: number;
  json: unknown;
  headers?: Record<string, string>;
}

/** Handlers, by the route's name in GitHub's description. */
export type Routes = Record<string, (call: Call) => Answer | Promise<Answer>>;

export function signedIn({ caller }: Call): Caller {
  if (!caller) throw new Refusal(401, "Requires authentication");
  return caller;
}

/** The request's path, with its repository addressed by id. */
export function pathById(path: string, repo: Repo): string {
  return path.replace(/^\/repos\/[^/]+\/[^/]+/, `/repositories/${repo.id}`);
}

export function namedRepo({ world, params }: Call): Repo | undefined {
  if (params.repository_id) return world.repos.get(Number(params.repository_id));
  return world.repoNames.get(`${params.owner}/${params.repo}`.toLowerCase());
}

/** The repository that a request names, if the caller may see it. A former name is redirected. */
export function repoOf(call: Call, visible = (repo: Repo): boolean => canRead(repo, call.caller)): Repo {
  const { world, request, params } = call;
  const repo = found(namedRepo(call));
  found(visible(repo));
  if (
    params.repository_id ||
    repo.fullName.toLowerCase() === `${params.owner}/${params.repo}`.toLowerCase()
  ) {
    return repo;
  }
  const location = world.apiUrl + pathById(request.path, repo) + new URL(request.url, world.gitUrl).search;
  throw new Refusal(request.method === "GET" ? 301 : 307, "Moved Permanently", { headers: { location } });
}
