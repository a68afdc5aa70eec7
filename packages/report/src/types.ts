/** Most severe first. */
export const severities = ["blocker", "major", "minor", "nit"] as const;
export type Severity = (typeof severities)[number];

export const risks = ["low", "medium", "high"] as const;
export type Risk = (typeof risks)[number];

export const recommendations = ["safe_to_merge", "merge_with_caution", "changes_required"] as const;
export type Recommendation = (typeof recommendations)[number];

export const changeKinds = ["feature", "fix", "refactor", "performance", "docs", "tests", "chore"] as const;
export type ChangeKind = (typeof changeKinds)[number];

/** A finding as a reviewer makes it, before it has a number. */
export interface NewFinding {
  severity: Severity;
  title: string;
  body: string;
  path?: string;
  line?: number;
  /** Set by a built-in check: the same cause gives the same value in every round. */
  fingerprint?: string;
}

export interface Finding extends NewFinding {
  /** Means this finding for as long as the pull request lives. A nit has none. */
  number?: number;
  /** The round whose comment explains it, when that was an earlier one. */
  explainedIn?: number;
  /** The commit that `path` and `line` refer to, when it isn't this round's head. */
  foundAt?: string;
}

/** What a later round says of an earlier finding. */
export interface Verdict {
  number: number;
  status: "open" | "fixed";
}

export interface Assessment {
  /** From 1 to 5. */
  effort: number;
  risk: Risk;
  recommendation: Recommendation;
  priorityFiles: string[];
}

/** A changed file that was not read, or a folder of them, whose path ends in a slash. */
export interface Omission {
  path: string;
  reason: "excluded" | "binary";
  files: number;
}

export interface Description {
  kind: ChangeKind;
  summary: string;
  changes: { path: string; change: string }[];
  howToTest: string;
}
