import { type ListRequest, ownerAndRepo } from "../github/api.ts";
import { CommentEntry, PullEntry } from "../github/schemas.ts";
import type { CommentSource } from "../types.ts";

const NEWEST_FIRST = { sort: "updated", direction: "desc" };

const commentRoutes = {
  conversation: "GET /repos/{owner}/{repo}/issues/comments",
  inline: "GET /repos/{owner}/{repo}/pulls/comments",
};

export function pullList(
  repo: string,
  filter: object = { state: "all", ...NEWEST_FIRST },
): ListRequest<PullEntry> {
  return {
    route: "GET /repos/{owner}/{repo}/pulls",
    parameters: { ...ownerAndRepo(repo), ...filter },
    schema: PullEntry,
  };
}

export function commentList(repo: string, source: CommentSource, since?: string): ListRequest<CommentEntry> {
  const parameters = { ...ownerAndRepo(repo), ...NEWEST_FIRST, ...(since && { since }) };
  return { route: commentRoutes[source], parameters, schema: CommentEntry };
}
