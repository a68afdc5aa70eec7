import type { Clock } from "./clock.ts";

// A fifth of a minute's requests may go in a burst. New polls stop first, so that those under way needn't wait.
const BURST = 0.2;
const SHARE_OF_BURST = { start: 0.65, list: 0.9, lookup: 1 };

export interface Pacer {
  take(lane: "list" | "lookup", signal: AbortSignal): Promise<void>;
  /** When another poll may start. */
  readyAt(): number;
}

/** A leaky bucket for all requests: no minute holds more than `perMinute`. */
export function createPacer(perMinute: number, clock: Clock): Pacer {
  const gapMs = 60_000 / (perMinute * (1 - BURST));
  let drainedAt = 0;
  const roomAt = (lane: keyof typeof SHARE_OF_BURST): number =>
    drainedAt - (perMinute * BURST * SHARE_OF_BURST[lane] - 1) * gapMs;

  return {
    readyAt: () => roomAt("start"),
    async take(lane, signal) {
      const now = clock.elapsed();
      const waitMs = roomAt(lane) - now;
      drainedAt = Math.max(drainedAt, now) + gapMs;
      if (waitMs > 0) await clock.sleep(waitMs, signal);
      signal.throwIfAborted();
    },
  };
}
