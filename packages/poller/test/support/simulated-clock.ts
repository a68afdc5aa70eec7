import { setImmediate } from "node:timers/promises";

/** The store lets the event loop turn in the middle of a poll, but at most once in 10 ms. */
async function nothingLeftToDo() {
  for (let briefTurns = 0; briefTurns < 3; ) {
    const before = performance.now();
    await setImmediate();
    briefTurns = performance.now() - before < 3 ? briefTurns + 1 : 0;
  }
}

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
    /** `finished` waits for work that takes real time, such as signing a token. */
    async pass(ms: number, finished?: () => Promise<unknown>) {
      const end = time + ms;
      while (time < end) {
        await finished?.();
        await nothingLeftToDo();
        time = Math.min(end, ...[...sleepers].map(({ at }) => Math.max(at, time)));
        for (const { at, wake } of [...sleepers]) if (at <= time) wake();
      }
    },
  };
}
