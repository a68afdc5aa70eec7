import type { Review } from "./documents.ts";
import type { Fields } from "./fields.ts";
import { row } from "./text.ts";
import type { Recommendation } from "./types.ts";

const mostPriorityFiles = 5;

const wording: Record<Recommendation, string> = {
  safe_to_merge: "safe to merge",
  merge_with_caution: "merge with caution",
  changes_required: "changes required",
};

/** A model can call a change safe without knowing of a built-in check's blocker, or before it has read it all. */
function honest(recommendation: Recommendation, { findings, stoppedEarly }: Review): Recommendation {
  if (recommendation !== "safe_to_merge") return recommendation;
  if (findings.some(({ severity }) => severity === "blocker")) return "changes_required";
  return stoppedEarly ? "merge_with_caution" : recommendation;
}

export function assessmentLine(review: Review, fields: Fields): string | undefined {
  if (!review.assessment || review.checksOnly) return undefined;
  const { effort, risk, recommendation, priorityFiles } = review.assessment;
  const files = [...new Set(priorityFiles)].slice(0, mostPriorityFiles).map(fields.path);
  return row(
    `Effort **${effort}/5**`,
    `Risk **${risk}**`,
    `Advice: **${wording[honest(recommendation, review)]}**`,
    files.length > 0 && `Read first: ${files.join(", ")}`,
  );
}
