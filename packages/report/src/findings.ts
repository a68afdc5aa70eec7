import type { Review } from "./documents.ts";
import type { Fields } from "./fields.ts";
import { location } from "./location.ts";
import { blocks, row } from "./text.ts";
import { type Finding, type Severity, severities } from "./types.ts";

const sectionOf: Record<Severity, string> = {
  blocker: "Blocking",
  major: "Should fix",
  minor: "Should fix",
  nit: "Nits",
};

interface Section {
  name: string;
  findings: Finding[];
}

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return severities.indexOf(severity) <= severities.indexOf(threshold);
}

function byNumberThenLocation(a: Finding, b: Finding): number {
  const byNumber = (a.number ?? 0) - (b.number ?? 0);
  return byNumber || (a.path ?? "").localeCompare(b.path ?? "", "en") || (a.line ?? 0) - (b.line ?? 0);
}

/** The sections that have findings, in the order of the page. */
export function toSections(findings: readonly Finding[]): Section[] {
  const sorted = findings.toSorted(byNumberThenLocation);
  return [...new Set(Object.values(sectionOf))]
    .map((name) => ({ name, findings: sorted.filter(({ severity }) => sectionOf[severity] === name) }))
    .filter((section) => section.findings.length > 0);
}

export function numberedTitle({ number, severity, title }: Finding, fields: Fields): string {
  const text = fields.line(title) || "Untitled";
  return number === undefined || severity === "nit" ? text : `${number}. ${text}`;
}

/** Untrusted prose can hold no heading, so it can't pose as a finding. A closing `#` would vanish. */
export function heading(text: string): string {
  return `#### ${text.replace(/(?<=^|\s)#+$/, "\\$&")}`;
}

function renderFinding(finding: Finding, review: Review, fields: Fields): string {
  const { severity, explainedIn, body } = finding;
  const title = numberedTitle(finding, fields);
  const where = location(finding, review, fields);
  if (explainedIn !== undefined) return row(`**${title}**`, where, `still open, see round ${explainedIn}`);
  if (severity === "nit") return blocks(row(`**${title}**`, where), fields.prose(body));
  // Only Should fix mixes severities.
  return blocks(
    heading(severity === "blocker" ? title : `${title} (${severity})`),
    where,
    fields.prose(body),
  );
}

export function renderSection({ name, findings }: Section, review: Review, fields: Fields): string {
  return [`### ${name}`, ...findings.map((finding) => renderFinding(finding, review, fields))].join("\n\n");
}
