import type { Requester, Touched, Trigger } from "../types.ts";

type IgnoreReason =
  | "before_start"
  | "no_mention"
  | "plain_issue"
  | "deleted_user"
  | "bot"
  | "own_comment"
  | "already_triggered"
  | "not_allowed"
  | "editor_not_allowed"
  | "comment_deleted"
  | "closed"
  | "draft"
  | "no_new_commits"
  | "push_is_off"
  | "skip_label"
  | "skip_branch";

export interface Ignored {
  ignored: IgnoreReason;
}

/** A trigger, if its people turn out to be allowed. Plain data, as it is stored while a lookup fails. */
export interface Candidate {
  key: string;
  type: Trigger["type"];
  number: number;
  touched: Touched;
  requester: Requester;
  bot?: boolean;
  headSha?: string;
  body?: string;
  /** The comment's node id, when it has been updated since it was made. */
  updatedNode?: string;
}

/** An editor that is null was a bot, or has been deleted. */
export type Edit =
  | { deleted: true }
  | { body: string; edited: false }
  | { body: string; edited: true; editor: Requester | null };

/** What has been looked up so far. */
export interface Facts {
  writers: Map<number, boolean>;
  pullIsOpen?: boolean;
  edit?: Edit;
}

export type Question =
  { needs: "permission"; of: Requester } | { needs: "edit"; node: string } | { needs: "pull" };

/** A pull request as the last poll left it. */
export interface KnownPull {
  open: boolean;
  updatedAt: number;
  /** The head when it was last ready, so that a push to a draft shows afterwards. */
  headSha: string;
  /** It is a draft, or is new and was never seen open. */
  awaitsReady: boolean;
}
