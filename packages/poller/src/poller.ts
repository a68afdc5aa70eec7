import type { Poller, PollerOptions } from "./options.ts";
import { reloadRun, withRun } from "./run/lifetime.ts";
import { runOnce } from "./run/once.ts";
import { forEver, schedule } from "./run/scheduler.ts";
import { type Run, requestJob, type Shared } from "./run/state.ts";
import { createClock } from "./schedule/clock.ts";
import { createPacer } from "./schedule/pacer.ts";
import { requestPolls } from "./store/repos.ts";
import { loadWatchList } from "./store/status.ts";

export function createPoller<Result>(options: PollerOptions<Result>): Poller {
  const clock = createClock(options);
  const pacer = createPacer(options.requestsPerMinute ?? 500, clock);
  const shared: Shared = { options, clock, pacer, allowances: new WeakMap() };
  const runs = new Set<Run>();

  function tracked<T>(signal: AbortSignal | undefined, work: (run: Run) => Promise<T>): Promise<T> {
    return withRun(shared, signal, (run) => {
      runs.add(run);
      return work(run).finally(() => runs.delete(run));
    });
  }

  async function pollNow(repository: string | number): Promise<boolean> {
    const [run] = runs;
    const watched = run?.watched.size
      ? [...run.watched.values()]
      : (await loadWatchList(options.db, options.repos())).repos;
    const wanted = String(repository).toLowerCase();
    const found = watched.find(({ id, name }) => id === repository || name.toLowerCase() === wanted);
    if (!found) return false;
    if (!(run && requestJob(run, found.id))) await requestPolls(options.db, [found.id]);
    return true;
  }

  return {
    run: (signal) => tracked(signal, (run) => schedule(run, forEver(run))),
    pollOnce: (signal) => tracked(signal, runOnce),
    pollNow,
    reload: () => runs.forEach(reloadRun),
  };
}
