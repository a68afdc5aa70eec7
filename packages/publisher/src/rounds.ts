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
function startingRound(rounds: readonly Round[], reader: Reader): Round | undefined {
  const complete: Round[] = [];
  for (const round of rounds) {
    const { content, posted } = round;
    if (!posted || !content || content.stoppedEarly || (content.checksOnly && reader === "model")) continue;
    // A round that read only a change vouches for no more than the round that it started from.
    if (content.sinceSha && !complete.some((one) => one.content?.headSha === content.sinceSha)) continue;
    complete.push(round);
  }
  return complete.at(-1);
}

export function startingPoint(rounds: readonly Round[], reader: Reader): StartingPoint | undefined {
  const round = startingRound(rounds, reader);
  if (!round?.content) return undefined;
  const { headSha, mergeBase, exclusionsKey } = round.content;
  return { headSha, mergeBase, exclusionsKey, at: round.recordedAt };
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

function withoutDismissed(findings: readonly Finding[], dismissals: readonly Dismissal[]): Finding[] {
  const dismissed = new Set<number | undefined>(dismissals.map(({ number }) => number));
  return findings.filter(({ number }) => !dismissed.has(number));
}

/** A fix counts once the next round starts after it. One that starts before it would miss a revert. */
function standingFindings(readable: readonly Round[], reader: Reader): Finding[] {
  const sources = [
    startingRound(readable, reader),
    readable.findLast(({ posted }) => posted),
    readable.at(-1),
  ];
  const byNumber = [...findingsOf(sources)].sort(([a], [b]) => a - b);
  // A check's cause that went and came back goes by its later number.
  return [...new Map(byNumber.map(([number, finding]) => [finding.fingerprint ?? number, finding])).values()];
}

/** A dismissed finding whose text is gone has an empty title, and still holds back a check by its fingerprint. */
export function earlierFindings(
  { rounds, dismissals }: PullRecord,
  reader: Reader,
): EarlierFindings & {
  dismissed: (Finding & Dismissal)[];
} {
  const readable = rounds.filter(({ content }) => content);
  const known = findingsOf(readable);
  return {
    highest: rounds.at(-1)?.lastNumber ?? 0,
    open: withoutDismissed(standingFindings(readable, reader), dismissals),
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
