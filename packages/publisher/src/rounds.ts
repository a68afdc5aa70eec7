import type { Finding } from "@pr-review-agent/report";
import type { EarlierFindings, ReviewContent } from "./content.ts";

/** A recorded review that took a round. Lists of these are in the order of their rounds, not of their posts. */
export interface Round {
  round: number;
  lastNumber: number;
  recordedAt: number;
  /** Missing once refused or purged. */
  content?: ReviewContent;
  posted: boolean;
  /** The numbers of the findings that its posted comment shows in full. */
  explained: readonly number[];
}

export interface Dismissal {
  number: number;
  fingerprint?: string;
  reason?: string;
}

export interface PullRecord {
  rounds: readonly Round[];
  dismissals: readonly Dismissal[];
}

export interface StartingPoint {
  headSha: string;
  mergeBase: string;
  exclusionsKey: string;
  at: number;
}

export type Reader = "model" | "checks";

/** The last round up to which this reader has read everything, and has been heard. */
export function startingPoint(rounds: readonly Round[], reader: Reader): StartingPoint | undefined {
  const points: StartingPoint[] = [];
  for (const { content, posted, recordedAt } of rounds) {
    if (!posted || !content || content.stoppedEarly || (content.checksOnly && reader === "model")) continue;
    const { headSha, mergeBase, exclusionsKey, sinceSha } = content;
    // A round that read only a change vouches for no more than the round that it started from.
    if (sinceSha && !points.some((point) => point.headSha === sinceSha)) continue;
    points.push({ headSha, mergeBase, exclusionsKey, at: recordedAt });
  }
  return points.at(-1);
}

/** By number, each as the latest of these rounds has it. */
function findingsOf(rounds: readonly (Round | undefined)[]): Map<number, Finding> {
  const findings = new Map<number, Finding>();
  for (const content of rounds.flatMap((round) => round?.content ?? [])) {
    for (const finding of content.findings) {
      if (finding.number)
        findings.set(finding.number, { ...finding, foundAt: finding.foundAt ?? content.headSha });
    }
  }
  return findings;
}

export function withoutDismissed(findings: readonly Finding[], dismissals: readonly Dismissal[]): Finding[] {
  const dismissed = new Set<number | undefined>(dismissals.map(({ number }) => number));
  return findings.filter(({ number }) => !dismissed.has(number));
}

/** A dismissed finding whose text is gone has an empty title, and still holds back a check by its fingerprint. */
export function earlierFindings({ rounds, dismissals }: PullRecord): EarlierFindings & {
  dismissed: (Finding & Dismissal)[];
} {
  const readable = rounds.filter(({ content }) => content);
  // A fix counts once it is posted: the next round starts from before an unposted one, and would miss a revert.
  const standing = findingsOf([readable.findLast(({ posted }) => posted), readable.at(-1)]);
  const known = findingsOf(readable);
  return {
    highest: rounds.at(-1)?.lastNumber ?? 0,
    open: withoutDismissed(
      [...standing].sort(([a], [b]) => a - b).map(([, finding]) => finding),
      dismissals,
    ),
    dismissed: dismissals.map((dismissal) => ({
      ...(known.get(dismissal.number) ?? { severity: "minor", title: "", body: "" }),
      ...dismissal,
    })),
  };
}

/** A review as its comment shows it now: less what was dismissed, and pointing only to comments that exist. */
export function asShown(content: ReviewContent, { rounds, dismissals }: PullRecord): ReviewContent {
  const before = rounds.filter(({ round }) => round < (content.round ?? 0));
  const findings = withoutDismissed(content.findings, dismissals).map((finding) => ({
    ...finding,
    explainedIn: before.find(({ explained }) => explained.includes(finding.number ?? 0))?.round,
  }));
  return { ...content, findings };
}
