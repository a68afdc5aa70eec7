import { isAtLeast, renderInlineComment } from "@pr-review-agent/report";
import type { Content } from "../content.ts";
import { commitAt, type LivePull } from "../github/pulls.ts";
import type { Connection } from "../github/request.ts";
import { type SentComment, SUMMARY } from "../runs/comments.ts";
import { sanitise } from "../sanitise/index.ts";
import type { RenderSettings } from "../types.ts";
import type { Outgoing } from "./send.ts";

const MAX_INLINE_COMMENTS = 10;

/**
 * GitHub takes a comment only on a line of the pull request's own diff. A rewrite replaces the reviewed commit, and another
 * merge base, which changes that commit's place in the list, may have taken the line out. A plain push does neither.
 */
export async function hasSameDiff(
  connection: Connection,
  content: Content,
  pull: LivePull,
): Promise<boolean> {
  if (content.kind !== "review") return false;
  const { headSha, commits } = content;
  if (headSha === pull.headSha) return commits === pull.commits;
  return commits < pull.commits && (await commitAt(connection, pull, commits)) === headSha;
}

/** The inline comments that a review still owes. New findings are numbered most severe first. */
export function owedInline(
  content: Content,
  sent: readonly SentComment[],
  { handle, locations, minSeverity = "nit" }: RenderSettings,
): Outgoing[] {
  if (content.kind !== "review" || locations !== "inline") return [];
  const landed = sent.filter(({ finding, id }) => finding !== SUMMARY && id !== undefined);
  const owed = content.placeable.filter((number) => !landed.some(({ finding }) => finding === number));
  return content.findings
    .filter(({ number = 0, severity }) => owed.includes(number) && isAtLeast(severity, minSeverity))
    .slice(0, MAX_INLINE_COMMENTS - landed.length)
    .map((finding) => ({
      finding: Number(finding.number),
      draft: { body: renderInlineComment({ finding, handle }, sanitise) },
      place: { sha: content.headSha, path: String(finding.path), line: Number(finding.line) },
    }));
}
