import { type Finding, numberRound } from "@pr-review-agent/report";
import type { CommentableFile, Result, ReviewResult } from "./types.ts";

export interface ReviewContent extends Omit<ReviewResult, "findings" | "verdicts" | "commentable"> {
  round?: number;
  /** All that are open after this round, and its nits. */
  findings: Finding[];
  /** The numbers of the new findings on whose line GitHub takes a comment. */
  placeable: number[];
}

/** All that a post needs once the checkout is gone. */
export type Content = ReviewContent | Exclude<Result, ReviewResult>;

export interface EarlierFindings {
  highest: number;
  open: readonly Finding[];
  dismissed: readonly Finding[];
}

function isInDiff({ path, line }: Finding, files: readonly CommentableFile[]): boolean {
  const hunks = files.filter((file) => file.path === path).flatMap((file) => file.hunks);
  return (
    line !== undefined &&
    hunks.some(({ newStart, newLines }) => line >= newStart && line < newStart + newLines)
  );
}

export function numberReview(
  { findings: found, verdicts, commentable = [], ...review }: ReviewResult,
  earlier: EarlierFindings,
): { content: ReviewContent; highest: number } {
  // A check's finding closes when it isn't found again, but here the checks may not have run at all.
  const unchanged = review.nothingChanged ? earlier.open.filter(({ fingerprint }) => fingerprint) : [];
  const { findings, highest } = numberRound({
    found: [...found, ...unchanged],
    verdicts,
    earlier: earlier.open,
    dismissed: earlier.dismissed,
    highest: earlier.highest,
  });
  const placeable = findings
    .filter((finding) => isInDiff(finding, commentable))
    .map(({ number = 0 }) => number)
    .filter((number) => number > earlier.highest);
  return { content: { ...review, findings, placeable }, highest };
}
