import * as v from "valibot";
import type { Edit } from "../classify/types.ts";
import { GitHubError, isKind } from "../errors.ts";
import type { Requester } from "../types.ts";
import { type Api, lookUp, ownerAndRepo } from "./api.ts";
import { Repository } from "./schemas.ts";

const Permission = v.object({ permission: v.string(), user: v.nullable(v.object({ id: v.number() })) });
const PullState = v.object({ state: v.picklist(["open", "closed"]) });

const EDIT_QUERY = `query ($id: ID!) {
  node(id: $id) { ... on Comment { body lastEditedAt editor { login ... on User { databaseId } } } }
}`;
const EditNode = v.object({
  body: v.string(),
  lastEditedAt: v.nullable(v.string()),
  editor: v.nullable(v.object({ login: v.string(), databaseId: v.nullish(v.number()) })),
});
const EditReply = v.object({
  data: v.nullish(v.object({ node: v.nullable(EditNode) })),
  errors: v.optional(v.array(v.object({ type: v.optional(v.string()) })), []),
});

function falseIfNotFound(error: unknown): false {
  if (isKind(error, "not_found")) return false;
  throw error;
}

export function readRepository(api: Api, name: string): Promise<Repository> {
  return lookUp(api, Repository, "GET /repos/{owner}/{repo}", ownerAndRepo(name));
}

/** GitHub is asked by login, so the id in its answer must be the person's own. */
export function canWrite(api: Api, repo: string, { id, login }: Requester): Promise<boolean> {
  const route = "GET /repos/{owner}/{repo}/collaborators/{username}/permission";
  return lookUp(api, Permission, route, { ...ownerAndRepo(repo), username: login }).then(
    ({ permission, user }) => user?.id === id && ["admin", "maintain", "write"].includes(permission),
    falseIfNotFound,
  );
}

export async function isPullOpen(api: Api, repo: string, number: number): Promise<boolean> {
  const route = "GET /repos/{owner}/{repo}/pulls/{number}";
  return lookUp(api, PullState, route, { ...ownerAndRepo(repo), number }).then(
    ({ state }) => state === "open",
    falseIfNotFound,
  );
}

/** The text comes with its editor in one answer, so nobody can slip another edit in between. */
export async function readEdit(api: Api, nodeId: string): Promise<Edit> {
  const base = api.client.request.endpoint.DEFAULTS.baseUrl.replace(/\/api\/v3$/, "/api");
  const parameters = { query: EDIT_QUERY, variables: { id: nodeId } };
  const { data, errors } = await lookUp(api, EditReply, `POST ${base}/graphql`, parameters);
  const problem = errors.find(({ type }) => type !== "NOT_FOUND");
  if (problem || !data) {
    const cause = problem?.type?.slice(0, 40) ?? "no data";
    throw new GitHubError(
      "unavailable",
      `GitHub did not say who edited a comment in ${api.subject} (${cause}).`,
    );
  }
  if (!data.node) return { deleted: true };
  const { body, lastEditedAt, editor } = data.node;
  if (lastEditedAt === null && editor === null) return { body, edited: false };
  return {
    body,
    edited: true,
    editor: editor?.databaseId ? { id: editor.databaseId, login: editor.login } : null,
  };
}
