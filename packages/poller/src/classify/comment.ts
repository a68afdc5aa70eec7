import type { CommentEntry } from "../github/schemas.ts";
import { spellsHandle } from "../mentions/mention.ts";
import type { CommentSource } from "../types.ts";
import type { Candidate, Ignored } from "./types.ts";

interface Context {
  repoId: number;
  source: CommentSource;
  handle: string;
  /** Made before the starting point. An edit doesn't change that: nobody knows what it said before. */
  old: boolean;
}

export function classifyComment(
  comment: CommentEntry,
  { repoId, source, handle, old }: Context,
): Candidate | Ignored {
  const { id, user, body, pullNumber } = comment;
  if (old) return { ignored: "before_start" };
  if (!spellsHandle(body, handle)) return { ignored: "no_mention" };
  if (pullNumber === undefined) return { ignored: "plain_issue" };
  if (!user) return { ignored: "deleted_user" };
  if (user.bot) return { ignored: "bot" };
  return {
    key: `${repoId}-${pullNumber}-${source}-${id}`,
    type: "mention",
    number: pullNumber,
    touched: { source, id },
    requester: { id: user.id, login: user.login },
    body,
    ...(comment.updatedAt !== comment.createdAt && { updatedNode: comment.nodeId }),
  };
}
