import { setTimeout } from "node:timers/promises";
import { claimable } from "./candidates.ts";
import { type Context, locked } from "./context.ts";
import type { Filter } from "./items.ts";
import { inState } from "./schema.ts";

async function nextChance({ db, now, tickMs }: Context, filter: Filter | undefined): Promise<number> {
  const tick = Math.ceil(now() + tickMs);
  const { due, expiry } = await db
    .selectNoFrom([
      claimable(db, tick, filter).select("not_before").orderBy("not_before").limit(1).as("due"),
      db
        .selectFrom("queue_items")
        .select(({ fn }) => fn.min("lease_until").as("first"))
        .where(inState("claimed"))
        .as("expiry"),
    ])
    .executeTakeFirstOrThrow();
  return Math.min(tick, Number(due ?? tick), Number(expiry ?? tick));
}

/** Listens first and looks second, so a change is either seen or heard. */
export async function waitForWork(
  outer: Context,
  filter: Filter | undefined,
  signal?: AbortSignal,
): Promise<void> {
  if (signal?.aborted) return;
  const woken = new AbortController();
  const wake = (): void => woken.abort();
  const onChange = (kind?: string): void => {
    if (!kind || (filter?.kinds?.includes(kind) ?? true)) wake();
  };
  outer.events.on("change", onChange);
  signal?.addEventListener("abort", wake);
  try {
    // Under the lock, which makes it wait for a transaction that has announced a change but not yet committed.
    const delay = (await locked(outer, (context) => nextChance(context, filter))) - outer.now();
    if (delay > 0) await setTimeout(delay, undefined, { signal: woken.signal }).catch(() => {});
  } finally {
    outer.events.off("change", onChange);
    signal?.removeEventListener("abort", wake);
  }
}
