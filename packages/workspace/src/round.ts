import { type Change, measure } from "./change/measure.ts";
import { checkEntries, scanHead } from "./change/tree-scan.ts";
import { isKind } from "./errors.ts";
import { fullStarts, incrementalStart, type Job } from "./range/choose.ts";
import { type History, readHistory } from "./range/history.ts";
import type { Tips } from "./sources/origin.ts";
import type { FullReason, Range } from "./types.ts";

export interface Round {
  history: History;
  change: Change;
  range: Range;
  /** How many files and folders the head puts on disk. */
  entries: number;
}

export async function measureWhole(job: Job, history: History): Promise<Change> {
  return measure(job.git, await fullStarts(job, history), history.headSha, job.rules);
}

async function measureRange(job: Job, history: History): Promise<{ change: Change; range: Range }> {
  const full = async (reason: FullReason): Promise<{ change: Change; range: Range }> => ({
    change: await measureWhole(job, history),
    range: { incremental: false, reason },
  });
  const since = await incrementalStart(job, history);
  if ("reason" in since) return full(since.reason);
  try {
    const change = await measure(job.git, [since.start], history.headSha, job.rules);
    return { change, range: { incremental: true, sinceSha: since.sinceSha } };
  } catch (error) {
    if (!isKind(error, "too_large")) throw error;
    // After a rewrite, the step from the old head can be larger than the whole change.
    return full("increment_too_large");
  }
}

/** Everything that can refuse a change, before a file of it is written. */
export async function planRound(job: Job, tips: Tips, rootBytes: number): Promise<Round> {
  const { git, origin, rules } = job;
  const checkedHistory = async (): Promise<History> => {
    const history = await readHistory(git, origin, tips);
    for (const sha of history.mergeBases) await checkEntries(git, sha, rules.limits);
    return history;
  };
  const [history, entries] = await Promise.all([
    checkedHistory(),
    scanHead(git, tips.headSha, rules.limits, rootBytes),
  ]);
  return { history, entries, ...(await measureRange(job, history)) };
}
