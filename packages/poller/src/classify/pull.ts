import type { PullEntry } from "../github/schemas.ts";
import { matchesGlob } from "../patterns.ts";
import type { TriggerRules } from "../types.ts";
import type { Candidate, Ignored, KnownPull } from "./types.ts";

export interface History {
  known?: KnownPull;
  /** Made before the starting point. */
  old: boolean;
  /** It has had its `opened` trigger. */
  openedBefore?: boolean;
}

export const openedKey = (repoId: number, number: number): string => `${repoId}-${number}-opened`;

// The first poll records every open pull request, so an old one that isn't known was closed then.
const awaitedReady = ({ known, old }: History): boolean => (known ? known.awaitsReady : !old);

export function rememberPull(pull: PullEntry, history: History): KnownPull {
  const { open, updatedAt, headSha } = pull;
  if (open && !pull.draft) return { open, updatedAt, headSha, awaitsReady: false };
  const awaitsReady = pull.draft || awaitedReady(history);
  return { open, updatedAt, headSha: history.known?.headSha ?? headSha, awaitsReady };
}

function eventOf(pull: PullEntry, history: History, rules: TriggerRules): "opened" | "push" | Ignored {
  if (!pull.open) return { ignored: "closed" };
  if (pull.draft) return { ignored: "draft" };
  if (awaitedReady(history) && !history.openedBefore) return "opened";
  if (!history.known) return { ignored: "before_start" };
  if (history.known.headSha === pull.headSha) return { ignored: "no_new_commits" };
  return rules.onPush ? "push" : { ignored: "push_is_off" };
}

export function classifyPull(pull: PullEntry, history: History, rules: TriggerRules): Candidate | Ignored {
  const type = eventOf(pull, history, rules);
  if (typeof type !== "string") return type;
  const { id: number, user, headSha, repository } = pull;
  if (!user) return { ignored: "deleted_user" };

  const labels = pull.labels.map((label) => label.toLowerCase());
  if (rules.skipLabels?.some((label) => labels.includes(label.toLowerCase())))
    return { ignored: "skip_label" };
  const skipsBranch = (glob: string): boolean => pull.branches.some((branch) => matchesGlob(glob, branch));
  if (rules.skipBranches?.some(skipsBranch)) return { ignored: "skip_branch" };

  return {
    key: type === "opened" ? openedKey(repository.id, number) : `${repository.id}-${number}-push-${headSha}`,
    type,
    number,
    touched: { source: "pull" },
    requester: { id: user.id, login: user.login },
    bot: user.bot,
    headSha,
  };
}
