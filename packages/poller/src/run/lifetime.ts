import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { createAlarm } from "../schedule/clock.ts";
import { keep, release } from "./keeper.ts";
import { markStale, type Run, type Shared } from "./state.ts";

const DEFAULT_INTERVALS = { minSeconds: 10, maxSeconds: 60 };

function readSettings({ options }: Shared): Pick<Run, "patterns" | "intervals"> {
  return { patterns: [...options.repos()], intervals: options.intervals?.() ?? DEFAULT_INTERVALS };
}

/** Holds a lease for as long as `work` runs, and gives the repositories back however it ends. */
export async function withRun<T>(
  shared: Shared,
  signal: AbortSignal | undefined,
  work: (run: Run) => Promise<T>,
): Promise<T> {
  const stop = new AbortController();
  // Every request and every wait listens to it.
  setMaxListeners(0, stop.signal);
  const run: Run = {
    ...shared,
    ...readSettings(shared),
    host: randomUUID(),
    signal: stop.signal,
    jobs: new Map(),
    watched: new Map(),
    notes: new Map(),
    stale: true,
    reloaded: true,
    beating: Promise.resolve(),
    wakeScheduler: createAlarm(shared.clock),
    wakeKeeper: createAlarm(shared.clock),
  };

  const abort = (): void => stop.abort();
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  const keeping = keep(run);
  try {
    return await work(run);
  } finally {
    abort();
    signal?.removeEventListener("abort", abort);
    await keeping;
    await release(run);
  }
}

/** Whatever failed gets another try at once, since the new settings may be the cure. */
export function reloadRun(run: Run): void {
  Object.assign(run, readSettings(run), { reloaded: true });
  for (const job of run.jobs.values()) {
    if (job.failures > 0 || (typeof job.id === "string" && !job.settled))
      Object.assign(job, { failures: 0, requested: true });
  }
  markStale(run);
}
