import { uptime } from "node:os";
import { join } from "node:path";
import { DAY_MS, modifiedAt, newFolder, pathsIn, remove } from "./files.ts";

const MAX_IDLE_TREES = 4;
const MAX_IDLE_MS = 3 * DAY_MS;

/** Folders that each hold a work tree and its index. One that isn't marked as sound is in doubt. */
export interface TreePool {
  /** The idle one that was used last. */
  takeIdle(): string | undefined;
  create(): Promise<string>;
  giveBack(dir: string): Promise<void>;
  /** Takes up an earlier process's trees, and removes those in doubt. */
  adopt(): Promise<void>;
  expire(): Promise<void>;
  clear(): Promise<void>;
}

/** Holds the number of files and folders that were written. */
export const soundMark = (dir: string): string => join(dir, "sound");

export function createTreePool(root: string, now: () => number): TreePool {
  const idle: { dir: string; since: number }[] = [];
  const drop = async (count: number): Promise<void> => {
    for (const { dir } of idle.splice(0, count)) await discardTree(dir);
  };
  return {
    takeIdle: () => idle.pop()?.dir,
    create: () => newFolder(root),
    async giveBack(dir) {
      idle.push({ dir, since: now() });
      await drop(idle.length - MAX_IDLE_TREES);
    },
    async adopt() {
      // Files aren't flushed to disk, so a power cut may have emptied them.
      const bootedAt = Date.now() - uptime() * 1000;
      for (const dir of await pathsIn(root)) {
        const since = await modifiedAt(soundMark(dir));
        if (since > bootedAt) idle.push({ dir, since });
        else await discardTree(dir);
      }
      idle.sort((a, b) => a.since - b.since);
    },
    expire: () => drop(idle.filter(({ since }) => now() - since > MAX_IDLE_MS).length),
    clear: () => drop(idle.length),
  };
}

export async function discardTree(dir: string): Promise<void> {
  await remove(soundMark(dir));
  await remove(dir);
}
