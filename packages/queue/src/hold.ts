import { type Context, locked } from "./context.ts";
import type { ClaimRef } from "./items.ts";
import type { HeldClaim, HoldOptions } from "./types.ts";
import { verbs } from "./verbs.ts";

const BEATS_PER_LEASE = 4;
// The work is told to stop a little before anyone else may start it.
const SAFETY_MARGIN = 0.1;
const MAX_TIMER_MS = 2 ** 31 - 1;

export class LeaseLostError extends Error {
  override readonly name = "LeaseLostError";
}

/** The lease's new end, or nothing if the claim is no longer held. */
function renewWith(outer: Context, claim: ClaimRef, { onRenew }: HoldOptions): Promise<number | undefined> {
  return locked(outer, async (context) => {
    const leaseUntil = context.now() + context.leaseMs;
    if (!(await verbs(context).renew(claim))) return undefined;
    await onRenew?.(context.db);
    return leaseUntil;
  });
}

export function hold(
  context: Context,
  claim: ClaimRef & { leaseUntil: number },
  options: HoldOptions,
): HeldClaim {
  const { leaseMs, now, log } = context;
  const lost = new AbortController();
  const whenLost = new Promise<undefined>((resolve) =>
    lost.signal.addEventListener("abort", () => resolve(undefined)),
  );
  let { leaseUntil } = claim;
  let stopped = false;
  let heartbeat: NodeJS.Timeout | undefined;
  let watchdog: NodeJS.Timeout | undefined;

  function stop(): void {
    stopped = true;
    clearTimeout(heartbeat);
    clearTimeout(watchdog);
  }

  function lose(why: string): false {
    if (!stopped) lost.abort(new LeaseLostError(`The lease of ${claim.key} ${why}.`));
    stop();
    return false;
  }

  /** Whether the lease can still be trusted. Looks again when that should end. */
  function watch(): boolean {
    if (stopped) return false;
    const left = leaseUntil - leaseMs * SAFETY_MARGIN - now();
    if (left <= 0) return lose("could not be renewed in time");
    clearTimeout(watchdog);
    watchdog = setTimeout(watch, Math.min(left, MAX_TIMER_MS)).unref();
    return true;
  }

  async function renew(): Promise<boolean> {
    if (!watch()) return false;
    const renewed = await renewWith(context, claim, options);
    if (renewed === undefined) return lose("is no longer held by this worker");
    leaseUntil = Math.max(leaseUntil, renewed);
    // The process may have been paused since the commit.
    return watch();
  }

  function beatLater(): void {
    if (stopped) return;
    const warn = (error: Error): void =>
      log?.warn({ key: claim.key, error: error.message }, "could not renew a lease");
    const beat = (): unknown => renew().catch(warn).then(beatLater);
    heartbeat = setTimeout(beat, Math.min(leaseMs / BEATS_PER_LEASE, MAX_TIMER_MS)).unref();
  }

  watch();
  beatLater();
  return {
    signal: lost.signal,
    // A database that hangs must not hang the worker.
    confirm: async () => (await Promise.race([renew(), whenLost])) ?? false,
    stop,
    [Symbol.dispose]: stop,
  };
}
