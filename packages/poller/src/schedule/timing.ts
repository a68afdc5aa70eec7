import type { Intervals } from "../types.ts";
import type { Allowance } from "./allowance.ts";

const RELIST_MS = 3_600_000;
const REQUEST_GAP_MS = 1000;

/** A repository to poll, or a source to resolve. Times are the clock's `elapsed`. */
export interface Job {
  /** A repository's id, or a source's key. */
  id: number | string;
  running: boolean;
  /** Of its last run. */
  startedAt?: number;
  endedAt: number;
  failures: number;
  /** Since its last activity, or since it was taken on. */
  quietSince: number;
  /** Activity has really been seen. */
  wasActive: boolean;
  /** Somebody asked for a run since the last one began. */
  requested: boolean;
  /** A source that runs only when that is asked for. */
  settled: boolean;
  allowance?: Allowance;
}

export function newJob(id: Job["id"], now: number): Job {
  const idle = { running: false, wasActive: false, requested: false, settled: false };
  return { id, endedAt: now, failures: 0, quietSince: now, ...idle };
}

function quietInterval(job: Job, { minSeconds, maxSeconds }: Intervals): number {
  const quietFor = job.endedAt - job.quietSince;
  return Math.max(Math.min(quietFor / 5, maxSeconds * 1000), minSeconds * 1000);
}

function scheduledAt(job: Job, intervals: Intervals): number {
  const { startedAt, endedAt, failures, requested } = job;
  // A request doesn't cut a back-off short: unlike a 304, a failure costs rate limit.
  if (failures > 0)
    return endedAt + Math.min(intervals.minSeconds * 2 ** failures, intervals.maxSeconds * 5) * 1000;
  if (job.settled && !requested) return Infinity;
  if (startedAt === undefined) return endedAt;
  const regular = typeof job.id === "string" ? RELIST_MS : quietInterval(job, intervals);
  return startedAt + (requested ? Math.min(REQUEST_GAP_MS, regular) : regular);
}

export function dueAt(job: Job, intervals: Intervals): number {
  return Math.max(scheduledAt(job, intervals), job.allowance?.readyAt() ?? 0);
}

function isUrgent(job: Job, intervals: Intervals): boolean {
  if (job.failures > 0) return false;
  return job.requested || (job.wasActive && quietInterval(job, intervals) < intervals.maxSeconds * 1000);
}

/**
 * The job that has been due for longest. When more is due than the rate allows, every other turn goes to the active
 * repositories, which so keep their interval, while the quiet ones are late but never starved.
 */
export function pickJob(
  jobs: readonly Job[],
  intervals: Intervals,
  now: number,
  urgentTurn: boolean,
): Job | undefined {
  const due = jobs.filter((job) => dueAt(job, intervals) <= now);
  const urgent = urgentTurn ? due.filter((job) => isUrgent(job, intervals)) : [];
  const earlier = (a: Job, b: Job): Job => (scheduledAt(b, intervals) < scheduledAt(a, intervals) ? b : a);
  return due.length > 0 ? (urgent.length > 0 ? urgent : due).reduce(earlier) : undefined;
}
