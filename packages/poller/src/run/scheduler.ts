import { dueAt, type Job, pickJob } from "../schedule/timing.ts";
import { type JobResult, runJob } from "./job.ts";
import type { Run } from "./state.ts";

// A repository that hangs takes one of these until its timeout.
const MAX_RUNNING = 8;
const MAX_WAIT_MS = 60_000;

export interface Plan {
  /** Among the jobs that aren't running, the next to run; else when to look again, or nothing when all is done. */
  next(idle: Job[], now: number): Job | { at: number } | undefined;
  onResult?(job: Job, result: JobResult): void;
}

export function forEver(run: Run): Plan {
  let urgentTurn = false;
  return {
    next(idle, now) {
      const job = pickJob(idle, run.intervals, now, urgentTurn);
      if (job) urgentTurn = !urgentTurn;
      return job ?? { at: idle.reduce((at, other) => Math.min(at, dueAt(other, run.intervals)), Infinity) };
    },
  };
}

/** Starts jobs as the plan and the shared rate allow, and ends once none is running. */
export async function schedule(run: Run, plan: Plan): Promise<void> {
  const { clock, pacer, signal, wakeScheduler } = run;
  const running = new Set<Promise<void>>();

  function start(job: Job): void {
    const work: Promise<void> = runJob(run, job).then((result) => {
      plan.onResult?.(job, result);
      running.delete(work);
      wakeScheduler.ring();
    });
    running.add(work);
  }

  while (!signal.aborted) {
    const now = clock.elapsed();
    const roomAt = running.size < MAX_RUNNING ? pacer.readyAt() : Infinity;
    const next =
      roomAt > now
        ? { at: roomAt }
        : plan.next(
            [...run.jobs.values()].filter((job) => !job.running),
            now,
          );
    if (next && "id" in next) start(next);
    else if (!next && running.size === 0) break;
    else await wakeScheduler.wait(Math.min(Math.ceil((next?.at ?? Infinity) - now), MAX_WAIT_MS), signal);
  }
  await Promise.all(running);
}
