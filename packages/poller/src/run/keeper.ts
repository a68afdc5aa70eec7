import { toFailure } from "../errors.ts";
import type { Database } from "../options.ts";
import { newJob } from "../schedule/timing.ts";
import { handOver, removeDeadHosts, removeHost, renewHost, saveNotes } from "../store/hosts.ts";
import { takePollRequests } from "../store/repos.ts";
import { forgetFailedSources } from "../store/sources.ts";
import { loadWatchList } from "../store/status.ts";
import { sourceOf } from "../watch/select.ts";
import type { WatchList } from "../watch/types.ts";
import { type Run, requestJob } from "./state.ts";

const leaseMs = ({ options }: Run): number => (options.leaseSeconds ?? 20) * 1000;

async function claim(trx: Database, run: Run): Promise<WatchList & { held: number[] }> {
  const { host, clock } = run;
  await renewHost(trx, host, clock.now() + leaseMs(run));
  await removeDeadHosts(trx, clock.now());
  const list = await loadWatchList(trx, run.patterns);
  const heldBy = (holder: string | null): number[] =>
    list.repos.filter((repo) => repo.holder === holder).map(({ id }) => id);

  const wanted = new Set(list.repos.map(({ id }) => id));
  await handOver(
    trx,
    [...run.watched.keys()].filter((id) => !wanted.has(id)),
    host,
    null,
  );
  return { ...list, held: [...heldBy(host), ...(await handOver(trx, heldBy(null), null, host))] };
}

async function beat(run: Run): Promise<void> {
  const { reloaded } = run;
  Object.assign(run, { stale: false, reloaded: false });
  const notes = new Map(run.notes);
  const { repos, sources, held } = await run.options.db.transaction().execute(async (trx) => {
    await saveNotes(trx, run.host, notes);
    if (reloaded) await forgetFailedSources(trx, new Set(run.patterns.map(sourceOf)));
    return claim(trx, run);
  });
  for (const [id, note] of notes) if (run.notes.get(id) === note) run.notes.delete(id);

  run.watched = new Map(repos.map((repo) => [repo.id, repo]));
  const ids = [...held, ...sources.map(({ key }) => key)];
  run.jobs = new Map(ids.map((id) => [id, run.jobs.get(id) ?? newJob(id, run.clock.elapsed())]));
  for (const { key, settled } of sources) Object.assign(run.jobs.get(key) ?? {}, { settled });
  run.wakeScheduler.ring();
}

/** Renews the lease, saves the notes, takes every wanted repository that nobody holds, and gives back the unwanted. */
export function heartbeat(run: Run): Promise<void> {
  const next = run.beating.then(() => beat(run));
  run.beating = next.catch(() => {});
  return next;
}

/** Beats until the run stops, and in between picks up other hosts' requests for a poll. */
export async function keep(run: Run): Promise<void> {
  const { clock, options, signal: stop } = run;
  let beatAt = clock.elapsed();
  while (!stop.aborted) {
    try {
      if (run.stale || clock.elapsed() - beatAt >= leaseMs(run) / 4) {
        beatAt = clock.elapsed();
        await heartbeat(run);
      }
      for (const id of await takePollRequests(options.db, run.host)) requestJob(run, id);
    } catch (error) {
      options.log?.warn({ error: toFailure(error).message }, "could not renew the hold on the repositories");
    }
    await run.wakeKeeper.wait(leaseMs(run) / 20, stop);
  }
}

export async function release({ options, host, notes }: Run): Promise<void> {
  try {
    await options.db.transaction().execute(async (trx) => {
      await saveNotes(trx, host, notes);
      await removeHost(trx, host);
    });
  } catch (error) {
    options.log?.warn({ error: toFailure(error).message }, "could not give the repositories back");
  }
}
