import { assessmentLine } from "./assessment.ts";
import type { InlineComment, Review, Sanitise } from "./documents.ts";
import type { Fields } from "./fields.ts";
import { heading, isAtLeast, numberedTitle, renderSection, toSections } from "./findings.ts";
import { fit } from "./fit.ts";
import { coverage, footer, header, lengthNote, movedNote, notes, stoppedNote } from "./frame.ts";
import { blocks, count, shortSha } from "./text.ts";
import type { Finding } from "./types.ts";

function rangeNote({ sinceSha, nothingChanged }: Review): string | undefined {
  const since = sinceSha ? ` since ${shortSha(sinceSha)}` : "";
  if (nothingChanged) return `Nothing reviewable changed${since}.`;
  return since && `This round read only what changed${since}.`;
}

function allClear({ findings, stoppedEarly, nothingChanged, checksOnly }: Review): string | undefined {
  if (findings.length > 0 || stoppedEarly) return undefined;
  if (nothingChanged) return "No findings are open.";
  return checksOnly ? "No findings from the built-in checks." : "No findings.";
}

function tally(findings: readonly Finding[]): string {
  return toSections(findings)
    .map((section) => `${count(section.findings.length, "finding")} under ${section.name}`)
    .join(", ");
}

function write(review: Review, shown: Finding[], leftOut: Finding[], fields: Fields): string {
  const counted = review.findings.length - shown.length - leftOut.length;
  return blocks(
    header("Review of", review, review.round),
    notes(
      movedNote(review, "review"),
      rangeNote(review),
      stoppedNote(review, "review"),
      review.checksOnly && "Only the built-in checks ran; no model read the code.",
    ),
    assessmentLine(review, fields),
    ...toSections(shown).map((section) => renderSection(section, review, fields)),
    allClear(review),
    footer(
      review,
      counted > 0
        ? `**Not shown:** ${count(counted, "finding")} below ${review.minSeverity} severity.`
        : undefined,
      coverage(review, fields),
      lengthNote(fields, tally(leftOut)),
    ),
  );
}

/** The body, and the findings that it shows: neither those only counted nor those that the length cap dropped. */
export function layOutReview(review: Review, sanitise: Sanitise): { body: string; shown: Finding[] } {
  const { findings, minSeverity = "nit" } = review;
  const sections = toSections(findings.filter(({ severity }) => isAtLeast(severity, minSeverity)));
  const upTo = (end: number): Finding[] => sections.slice(0, end).flatMap((section) => section.findings);
  const listed = upTo(sections.length);
  const { body, items } = fit(review, sanitise, {
    itemCounts: sections.map((_, dropped) => upTo(sections.length - dropped).length),
    write: (fields, kept) => write(review, listed.slice(0, kept), listed.slice(kept), fields),
  });
  return { body, shown: listed.slice(0, items) };
}

export function renderReview(review: Review, sanitise: Sanitise): string {
  return layOutReview(review, sanitise).body;
}

/** One finding, to be posted on its own line of the diff. */
export function renderInlineComment({ finding, handle }: InlineComment, sanitise: Sanitise): string {
  return fit({ handle }, sanitise, {
    write: (fields) =>
      blocks(
        heading(`${numberedTitle(finding, fields)} (${finding.severity})`),
        fields.prose(finding.body),
        footer({}, lengthNote(fields)),
      ),
  }).body;
}
