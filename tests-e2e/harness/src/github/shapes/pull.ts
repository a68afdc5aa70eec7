import { crc32 } from "node:zlib";
import type { Pull } from "../world/pull.ts";
import { association } from "./comment.ts";
import { apiUrlOf, htmlUrlOf, repoJson } from "./repo.ts";
import { timeJson, userJson } from "./user.ts";

function labelJson(api: string, name: string): object {
  const id = crc32(name);
  return {
    id,
    node_id: `LA_${id}`,
    url: `${api}/labels/${encodeURIComponent(name)}`,
    name,
    description: "",
    color: "ededed",
    default: false,
    archived_at: null,
    archived_by: null,
  };
}

function endJson(pull: Pull, end: "head" | "base", baseJson: object): object {
  const { repo } = pull;
  const fork = end === "head" && pull.fork;
  const owner = fork ? pull.user : repo.owner;
  const ref = pull[`${end}Ref`];
  const forkJson = fork === true && owner ? repoJson(repo, owner) : null;
  return {
    label: `${owner?.login ?? "unknown"}:${ref}`,
    ref,
    sha: pull[`${end}Sha`],
    user: userJson(repo.world, owner),
    repo: fork ? forkJson : baseJson,
  };
}

/** A pull request as lists show it. A list builds its repository's part once. */
export function pullJson(pull: Pull, baseJson = repoJson(pull.repo)): object {
  const { repo, number } = pull;
  const api = apiUrlOf(repo);
  const links = {
    self: `${api}/pulls/${number}`,
    html: `${htmlUrlOf(repo)}/pull/${number}`,
    issue: `${api}/issues/${number}`,
    comments: `${api}/issues/${number}/comments`,
    review_comments: `${api}/pulls/${number}/comments`,
    review_comment: `${api}/pulls/comments{/number}`,
    commits: `${api}/pulls/${number}/commits`,
    statuses: `${api}/statuses/${pull.headSha}`,
  };
  const named = Object.entries(links);
  return {
    id: pull.id,
    node_id: `PR_${pull.id}`,
    number,
    state: pull.state,
    locked: pull.locked,
    draft: pull.draft,
    title: pull.title,
    body: pull.body,
    user: userJson(repo.world, pull.user),
    author_association: association(repo, pull.user),
    labels: pull.labels.map((name) => labelJson(api, name)),
    head: endJson(pull, "head", baseJson),
    base: endJson(pull, "base", baseJson),
    created_at: timeJson(pull.createdAt),
    updated_at: timeJson(pull.updatedAt),
    closed_at: timeJson(pull.closedAt),
    merged_at: timeJson(pull.merged ? pull.closedAt : undefined),
    merge_commit_sha: null,
    assignee: null,
    milestone: null,
    auto_merge: null,
    diff_url: `${links.html}.diff`,
    patch_url: `${links.html}.patch`,
    ...Object.fromEntries(named.map(([name, href]) => [name === "self" ? "url" : `${name}_url`, href])),
    _links: Object.fromEntries(named.map(([name, href]) => [name, { href }])),
  };
}

export function fullPullJson(pull: Pull): object {
  return {
    ...pullJson(pull),
    commits: pull.commits,
    comments: pull.comments().length,
    review_comments: pull.inlineComments().length,
    merged: pull.merged,
    merged_by: null,
    mergeable: null,
    mergeable_state: "unknown",
    maintainer_can_modify: false,
    // Never measured: some fixtures have a tree that no diff gets through.
    additions: 0,
    deletions: 0,
    changed_files: 0,
  };
}
