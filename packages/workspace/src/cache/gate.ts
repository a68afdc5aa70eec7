/** A fair readers-writer lock: fetches and diffs run together, while gc and deleting refs run alone. */
export interface Gate {
  run<T>(mode: "shared" | "alone", signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T>;
  isFree(): boolean;
}

export function createGate(): Gate {
  const waiting = new Set<{ alone: boolean; start(): void }>();
  let running = 0;
  let runningAlone = false;

  function admit(): void {
    for (const next of waiting) {
      if (running > 0 && (runningAlone || next.alone)) return;
      waiting.delete(next);
      running++;
      runningAlone = next.alone;
      next.start();
    }
  }

  function enter(alone: boolean, signal: AbortSignal | undefined): Promise<void> {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const giveUp = (): void => {
        waiting.delete(waiter);
        reject(signal?.reason);
        admit();
      };
      const start = (): void => {
        signal?.removeEventListener("abort", giveUp);
        resolve();
      };
      const waiter = { alone, start };
      signal?.addEventListener("abort", giveUp, { once: true });
      waiting.add(waiter);
      admit();
    });
  }

  return {
    isFree: () => running === 0,
    async run(mode, signal, work) {
      await enter(mode === "alone", signal);
      try {
        return await work();
      } finally {
        running--;
        admit();
      }
    },
  };
}
