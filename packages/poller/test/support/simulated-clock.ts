import { setImmediate } from "node:timers/promises";

/** Time that jumps to the next sleeper whenever nothing else is left to do. For SQLite and `directFetch`, which use no socket. */
export function simulatedClock() {
  const start = Date.now();
  let time = start;
  const sleepers = new Set<{ at: number; wake(): void }>();

  return {
    now: () => time,
    elapsed: () => time - start,
    sleep(ms: number, signal?: AbortSignal) {
      return new Promise<void>((resolve) => {
        const sleeper = { at: time + ms, wake };
        function wake() {
          sleepers.delete(sleeper);
          signal?.removeEventListener("abort", wake);
          resolve();
        }
        sleepers.add(sleeper);
        signal?.addEventListener("abort", wake);
        if (signal?.aborted) wake();
      });
    },
    async pass(ms: number) {
      const end = time + ms;
      while (time < end) {
        // The store lets the event loop turn now and then, in the middle of a poll.
        for (let turns = 0; turns < 4; turns++) await setImmediate();
        time = Math.min(end, ...[...sleepers].map(({ at }) => Math.max(at, time)));
        for (const { at, wake } of [...sleepers]) if (at <= time) wake();
      }
    },
  };
}
