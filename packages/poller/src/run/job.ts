import { unlessAborted } from "../abort.ts";
import { explainError, isKind, toFailure } from "../errors.ts";
import type { Api } from "../github/api.ts";
import { Overtaken } from "../poll/commit.ts";
import { type PollOutcome, pollRepository } from "../poll/repository.ts";
import { createAllowance } from "../schedule/allowance.ts";
import { dueAt, type Job } from "../schedule/timing.ts";
import { loadHeld } from "../store/repos.ts";
import { saveSource } from "../store/sources.ts";
import type { Failure } from "../types.ts";
import { resolveSource } from "../watch/resolve.ts";
import { markStale, type Run, requestJob } from "./state.ts";

/** Undefined when the job was cut short by an abort or by another host. */
export type JobResult = { failure?: Failure } | undefined;

async function connect(run: Run, job: Job, target: string): Promise<Api> {
  const { options, pacer, signal, allowances } = run;
  const client = await unlessAborted(options.clientFor(target), signal).catch((error: unknown) => {
    throw explainError(error, target);
  });
  job.allowance = allowances.get(client) ?? createAllowance(run.clock.elapsed, options.log);
  allowances.set(client, job.allowance);
  return { client, subject: target, pacer, allowance: job.allowance, signal, log: options.log };
}

async function poll(run: Run, job: Job, id: number): Promise<PollOutcome> {
  const { options, host, clock } = run;
  const watched = run.watched.get(id);
  const held = await loadHeld(options.db, id, host);
  if (!watched || !held) throw new Overtaken();
  const { repo, revision, cursors } = held;
  const { listedAs } = watched;
  try {
    const api = await connect(run, job, repo.name);
    const rules = options.rules(repo.name, listedAs);
    return await pollRepository(
      { options, api, host, now: clock.now, repo, listedAs, rules, revision },
      cursors,
    );
  } catch (error) {
    // The name may mean another repository by now.
    if (isKind(error, "not_found")) requestJob(run, watched.source);
    throw error;
  }
}

async function resolve(run: Run, job: Job, source: string): Promise<PollOutcome> {
  try {
    await resolveSource(run.options, source, (target) => connect(run, job, target));
    return { active: false };
  } catch (error) {
    if (!run.signal.aborted) await saveSource(run.options.db, source, { error: toFailure(error) });
    throw error;
  } finally {
    markStale(run);
  }
}

function takeNote(run: Run, job: Job, id: number, error: Failure | undefined): void {
  const { clock, notes } = run;
  const before = notes.get(id) ?? run.watched.get(id);
  const nextPollAt = clock.now() + Math.max(Math.round(dueAt(job, run.intervals) - clock.elapsed()), 0);
  notes.set(id, { lastPollAt: job.failures > 0 ? before?.lastPollAt : clock.now(), nextPollAt, error });
  if (before?.error?.kind !== error?.kind || (!error && before?.lastPollAt === undefined)) markStale(run);
}

/** Never rejects: a failure belongs to its own job alone. */
export async function runJob(run: Run, job: Job): Promise<JobResult> {
  const { id } = job;
  const { clock, options } = run;
  Object.assign(job, { running: true, requested: false, startedAt: clock.elapsed() });
  let failure: Failure | undefined;
  try {
    const { active, caveat } = await (typeof id === "number" ? poll(run, job, id) : resolve(run, job, id));
    if (active) Object.assign(job, { wasActive: true, quietSince: clock.elapsed() });
    job.failures = 0;
    failure = caveat;
  } catch (error) {
    if (error instanceof Overtaken) markStale(run);
    if (error instanceof Overtaken || run.signal.aborted) return undefined;
    job.failures++;
    failure = toFailure(error);
    const repo = typeof id === "number" ? run.watched.get(id)?.name : id;
    options.log?.warn({ repo, kind: failure.kind, error: failure.message }, "a poll failed");
  } finally {
    Object.assign(job, { running: false, endedAt: clock.elapsed() });
  }
  if (typeof id === "number") takeNote(run, job, id, failure);
  return { failure };
}
