import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { openCache } from "./cache/cache.ts";
import { type Slot, takeSlot } from "./cache/slot.ts";
import { compactIdle, dropUnused } from "./cache/upkeep.ts";
import { checkOut } from "./checkout.ts";
import type { Context } from "./context.ts";
import { typed, WorkspaceError } from "./errors.ts";
import { baseEnvironment, searchPath } from "./git/environment.ts";
import { type Reaper, startReaper } from "./git/reaper.ts";
import { createGit, type Git, scoped } from "./git/run.ts";
import { readVersion } from "./git/version.ts";
import { inspect } from "./inspect.ts";
import { release } from "./release.ts";
import type { Workspace, WorkspaceOptions } from "./types.ts";

const MINUTE_MS = 60_000;

async function lookAfter(context: Context, intervalMs: number): Promise<void> {
  const waited = (): Promise<boolean> =>
    sleep(intervalMs, true, { signal: context.closing, ref: false }).catch(() => false);
  while (await waited()) {
    await dropUnused(context);
    await compactIdle(context);
  }
}

async function start(options: WorkspaceOptions, slot: Slot, reaper: Reaper): Promise<Workspace> {
  const { env = process.env, log, now = Date.now } = options;
  const {
    fetchTimeoutMs = 30 * MINUTE_MS,
    commandTimeoutMs = 5 * MINUTE_MS,
    upkeepIntervalMs = 10 * MINUTE_MS,
  } = options;
  const leash = { reaper, lockDescriptor: slot.lockDescriptor };
  const git = createGit(leash, baseEnvironment(env, slot.home), {
    fetchMs: fetchTimeoutMs,
    commandMs: commandTimeoutMs,
  });
  const version = await readVersion(git);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const operations = new Set<Promise<unknown>>();
  let warned = false;

  const context: Context = {
    git,
    slot,
    cache: await openCache(slot, now),
    path: searchPath(env),
    closing: closing.signal,
    log,
    now,
    canMerge() {
      if (version.canMerge) return true;
      if (!warned)
        log?.warn({ version: version.name }, "git is older than 2.38, so a round after a rebase is full");
      warned = true;
      return false;
    },
    track(operation) {
      operations.add(operation);
      return operation
        .catch((error) => Promise.reject(typed(error)))
        .finally(() => operations.delete(operation));
    },
  };
  await dropUnused(context);
  void context.track(lookAfter(context, upkeepIntervalMs));

  const operate = <T>(
    signal: AbortSignal | undefined,
    work: (git: Git, signal: AbortSignal) => Promise<T>,
  ): Promise<T> =>
    context.track(
      scoped(git, [closing.signal, signal], async (...scope) => {
        await slot.renew();
        return work(...scope);
      }),
    );
  const close = async (): Promise<void> => {
    closing.abort(new WorkspaceError("closed", "The workspace has been closed."));
    await Promise.allSettled(operations);
    reaper.close();
    slot.release();
  };
  return {
    gitVersion: version.name,
    checkout: (request) => operate(request.signal, (run, signal) => checkOut(context, run, request, signal)),
    release: (source, change) => operate(undefined, (run) => release(context, run, source, change)),
    inspect: (path, { signal } = {}) => operate(signal, (run) => inspect(context, run, path)),
    close,
    [Symbol.asyncDispose]: close,
  };
}

/** Locks a slot of the cache for this process, and sweeps away what a crash left in it. */
export async function openWorkspace(options: WorkspaceOptions): Promise<Workspace> {
  const reaper = startReaper();
  let slot: Slot | undefined;
  try {
    slot = await takeSlot(options.cacheDir, searchPath(options.env ?? process.env));
    return await start(options, slot, reaper);
  } catch (error) {
    reaper.close();
    slot?.release();
    throw typed(error);
  }
}
