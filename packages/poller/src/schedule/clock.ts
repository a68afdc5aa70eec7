import { setTimeout } from "node:timers/promises";
import type { PollerOptions } from "../options.ts";

export interface Clock {
  /** Epoch milliseconds, for what is stored. */
  now(): number;
  /** For what is scheduled. It never goes back, so a clock that is set back stalls nothing. */
  elapsed(): number;
  /** Ends early, and without an error, on an abort. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}

export function createClock({ now = Date.now, sleep }: Pick<PollerOptions, "now" | "sleep">): Clock {
  let last = now();
  let elapsed = 0;
  return {
    now: () => Math.round(now()),
    elapsed() {
      const present = now();
      elapsed += Math.max(present - last, 0);
      last = present;
      return elapsed;
    },
    async sleep(ms, signal) {
      await (sleep ? sleep(ms, signal) : setTimeout(ms, undefined, { signal })).catch(() => {});
    },
  };
}

export interface Alarm {
  /** Ends a wait, or the next one if none is under way. */
  ring(): void;
  wait(ms: number, signal: AbortSignal): Promise<void>;
}

export function createAlarm(clock: Clock): Alarm {
  let rung = new AbortController();
  const ring = (): void => rung.abort(null);
  return {
    ring,
    async wait(ms, signal) {
      signal.addEventListener("abort", ring);
      if (!rung.signal.aborted && !signal.aborted) await clock.sleep(ms, rung.signal);
      signal.removeEventListener("abort", ring);
      rung = new AbortController();
    },
  };
}
