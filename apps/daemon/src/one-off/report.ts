import type { Usage } from "@pr-review-agent/engine";
import type { Assessment, Description, Finding, Omission } from "@pr-review-agent/report";

/** What `--format json` prints. */
export interface Report {
  engine: string;
  model?: string;
  headSha: string;
  mergeBase: string;
  reviewed: { files: number; lines: number };
  omitted: readonly Omission[];
  stoppedEarly: boolean;
  assessment?: Assessment;
  description?: Description;
  findings: Finding[];
  usage: Usage;
  /** With `--post`: the run's key, and how its post ended. */
  run?: { key: string; state: string; commentId?: number };
  /** Markdown. */
  body: string;
}

export const noUsage: Usage = {
  input: 0,
  output: 0,
  cacheWrite: 0,
  cacheRead: 0,
  budgetTokens: 0,
  confidence: "exact",
};
