/** Settles as `work` does, or rejects on an abort: for work that takes no signal, or may ignore it. */
export async function unlessAborted<T>(work: T | Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  let onAbort = (): void => {};
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => reject(signal?.reason);
  });
  if (signal?.aborted) onAbort();
  signal?.addEventListener("abort", onAbort);
  try {
    return await Promise.race([aborted, work]);
  } finally {
    signal?.removeEventListener("abort", onAbort);
  }
}

/**
 * Runs `work` with a signal that follows `signal` and also aborts after `ms`, with `late()` as its reason.
 * Not `AbortSignal.any`, which on Node 20 leaks for as long as the outer signal lives.
 */
export async function withDeadline<T>(
  { ms, late, signal }: { ms: number; late(): Error; signal?: AbortSignal | null },
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const stop = new AbortController();
  const onAbort = (): void => stop.abort(signal?.reason);
  signal?.addEventListener("abort", onAbort);
  const timer = setTimeout(() => stop.abort(late()), ms);
  try {
    return await unlessAborted(work(stop.signal), stop.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onAbort);
  }
}
