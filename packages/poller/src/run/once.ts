import type { Job } from "../schedule/timing.ts";
import { requestPolls } from "../store/repos.ts";
import type { PollReport } from "../types.ts";
import type { JobResult } from "./job.ts";
import { heartbeat } from "./keeper.ts";
import { schedule } from "./scheduler.ts";
import type { Run } from "./state.ts";

function report(run: Run, results: ReadonlyMap<Job["id"], JobResult>): PollReport {
  const done: PollReport = { polled: [], skipped: [], failures: [] };
  for (const { id, name } of run.watched.values()) {
    const result = results.get(id);
    if (result?.failure) done.failures.push({ name, ...result.failure });
    else if (result) done.polled.push(name);
    else if (!run.jobs.has(id)) done.skipped.push(name);
  }
  const failed = new Map(done.failures.map(({ name, kind }) => [name.toLowerCase(), kind]));
  for (const [id, result] of results) {
    const failure = result?.failure;
    if (typeof id === "string" && failure && failed.get(id) !== failure.kind) {
      done.failures.push({ name: id, ...failure });
    }
  }
  return done;
}

/** Runs every job once, and a source once more when a poll has cast doubt on it. */
export async function runOnce(run: Run): Promise<PollReport> {
  const results = new Map<Job["id"], JobResult>();
  const isOwed = ({ id, settled, requested }: Job): boolean =>
    (typeof id === "string" && requested) || (!settled && !results.has(id));

  // Each round can resolve sources, whose repositories the heartbeat then takes on.
  do {
    await schedule(run, {
      next: (idle) => idle.find(isOwed),
      onResult: ({ id }, result) => results.set(id, result),
    });
    await heartbeat(run);
  } while (!run.signal.aborted && [...run.jobs.values()].some(isOwed));

  await requestPolls(
    run.options.db,
    [...run.watched.keys()].filter((id) => !run.jobs.has(id)),
  );
  return report(run, results);
}
