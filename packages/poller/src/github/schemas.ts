import * as v from "valibot";

const Id = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
const Time = v.pipe(v.string(), v.transform(Date.parse), v.number());

const User = v.nullable(
  v.pipe(
    v.object({ id: Id, login: v.string(), type: v.string() }),
    v.transform(({ id, login, type }) => ({ id, login, bot: type === "Bot" })),
  ),
);

const repositoryFields = {
  id: Id,
  full_name: v.pipe(v.string(), v.regex(/^[\w-]+\/[\w.-]+$/)),
  private: v.boolean(),
};

export const Repository = v.object({
  ...repositoryFields,
  archived: v.optional(v.boolean(), false),
  owner: v.object({ id: Id, login: v.string() }),
});
export type Repository = v.InferOutput<typeof Repository>;

/** A pull request's `id` is its number. */
export const PullEntry = v.pipe(
  v.object({
    number: Id,
    state: v.picklist(["open", "closed"]),
    draft: v.optional(v.boolean(), false),
    user: User,
    labels: v.array(v.object({ name: v.string() })),
    created_at: Time,
    updated_at: Time,
    head: v.object({ ref: v.string(), sha: v.pipe(v.string(), v.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/)) }),
    base: v.object({ ref: v.string(), repo: v.object(repositoryFields) }),
  }),
  v.transform((pull) => ({
    id: pull.number,
    open: pull.state === "open",
    draft: pull.draft,
    user: pull.user,
    labels: pull.labels.map(({ name }) => name),
    createdAt: pull.created_at,
    updatedAt: pull.updated_at,
    headSha: pull.head.sha,
    branches: [pull.head.ref, pull.base.ref],
    repository: pull.base.repo,
  })),
);
export type PullEntry = v.InferOutput<typeof PullEntry>;

export const CommentEntry = v.pipe(
  v.object({
    id: Id,
    node_id: v.string(),
    body: v.nullish(v.string(), ""),
    user: User,
    html_url: v.pipe(v.string(), v.regex(/\/(pull|issues)\/\d{1,9}(\/\w+)?(#.*)?$/)),
    created_at: Time,
    updated_at: Time,
  }),
  v.transform((comment) => ({
    id: comment.id,
    nodeId: comment.node_id,
    body: comment.body,
    user: comment.user,
    // Only this address tells a pull request's comment from a plain issue's.
    pullNumber: Number(/\/pull\/(\d+)(\/[a-z]+)?(#.*)?$/.exec(comment.html_url)?.[1]) || undefined,
    createdAt: comment.created_at,
    updatedAt: comment.updated_at,
  })),
);
export type CommentEntry = v.InferOutput<typeof CommentEntry>;
