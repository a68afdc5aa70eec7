import { servedIn } from "./judges/budget.ts";
import { endingOf } from "./judges/endings.ts";
import { hasReaction, pullsOf, sum, writtenOn } from "./judges/reading.ts";
import type { Soaked } from "./soak.ts";

const MOST_COMPLAINTS = 10;

function tally(values: string[]): string {
  const counted = [...new Set(values)]
    .sort()
    .map((value) => `${values.filter((one) => one === value).length} ${value}`);
  return counted.join(", ");
}

export function summarise({ evidence, happened }: Soaked, verdict: Record<string, string[]>): string {
  const { triggers, conversations, lives, ledger, runs, caps } = evidence;
  const pulls = pullsOf(evidence);
  const events = Object.entries(happened).sort(([a], [b]) => a.localeCompare(b));
  return [
    `Happened: ${events.map(([what, count]) => `${what} ×${count}`).join("; ")}`,
    `Daemons: ${tally(lives.map(({ endedBy }) => (endedBy ? `ended by ${endedBy}` : "declined to start")))}`,
    `Triggers: ${triggers.length} on ${pulls.length} pull requests (${tally(triggers.map(({ verb }) => verb))})`,
    `  with 👀: ${triggers.filter((trigger) => hasReaction(trigger, "eyes")).length}`,
    `  endings: ${tally(triggers.map((trigger) => endingOf(trigger) ?? "none"))}`,
    `Runs: ${tally(runs.map(({ publish_outcome }) => publish_outcome ?? "owed"))}; ${pulls.flatMap(writtenOn).length} comments`,
    `Tokens: ${servedIn(conversations)} served in ${conversations.length} model runs, ${sum(ledger.map(({ tokens }) => tokens))} in the ledger`,
    `  peak under each cap: ${caps.map(({ peak, tokens }) => `${Math.floor((100 * peak) / tokens)}%`).join(" ")}`,
    ...Object.entries(verdict).flatMap(([promise, complaints]) => [
      complaints.length === 0 ? `ok    ${promise}` : `FAIL  ${promise} (${complaints.length})`,
      ...complaints.slice(0, MOST_COMPLAINTS).map((complaint) => `        ${complaint}`),
    ]),
  ].join("\n");
}
