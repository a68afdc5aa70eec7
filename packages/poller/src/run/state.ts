import type { Client, PollerOptions } from "../options.ts";
import type { Allowance } from "../schedule/allowance.ts";
import type { Alarm, Clock } from "../schedule/clock.ts";
import type { Pacer } from "../schedule/pacer.ts";
import type { Job } from "../schedule/timing.ts";
import type { PollNote } from "../store/hosts.ts";
import type { Intervals } from "../types.ts";
import type { Watched } from "../watch/types.ts";

/** What a poller keeps from one run to the next. */
export interface Shared {
  options: PollerOptions;
  clock: Clock;
  pacer: Pacer;
  allowances: WeakMap<Client, Allowance>;
}

/** One call of `run` or `pollOnce`. To the database it is a host. */
export interface Run extends Shared {
  host: string;
  signal: AbortSignal;
  patterns: readonly string[];
  intervals: Intervals;
  /** Every source, and the repositories that this host holds. */
  jobs: Map<Job["id"], Job>;
  watched: Map<number, Watched>;
  /** How the last polls went. They are saved with the next heartbeat, so that an idle poll writes nothing. */
  notes: Map<number, PollNote>;
  /** What is stored and what is in memory may differ in a way that shouldn't wait for the next heartbeat. */
  stale: boolean;
  /** The patterns have been read since the last heartbeat. */
  reloaded: boolean;
  /** The last heartbeat, for the next one to wait for. */
  beating: Promise<unknown>;
  wakeScheduler: Alarm;
  wakeKeeper: Alarm;
}

export function markStale(run: Run): void {
  run.stale = true;
  run.wakeKeeper.ring();
}

export function requestJob(run: Run, id: Job["id"]): boolean {
  const job = run.jobs.get(id);
  if (!job) return false;
  job.requested = true;
  run.wakeScheduler.ring();
  return true;
}
