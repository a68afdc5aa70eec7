import type { Cache } from "./cache/cache.ts";
import type { Slot } from "./cache/slot.ts";
import type { Git } from "./git/run.ts";
import type { Log } from "./types.ts";

/** What every operation of one open workspace shares. */
export interface Context {
  git: Git;
  slot: Slot;
  cache: Cache;
  /** The `PATH` that git runs with. */
  path: string;
  closing: AbortSignal;
  log: Log | undefined;
  now(): number;
  /** Whether git can merge without a work tree. Warns the first time that it can't. */
  canMerge(): boolean;
  /** Makes `close` wait for this. */
  track<T>(operation: Promise<T>): Promise<T>;
}
