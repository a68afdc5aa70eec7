import { chmod, lstat, mkdir, realpath } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { WorkspaceError } from "../errors.ts";
import { type Lock, tryLock } from "./lock.ts";

/** A part of the cache that one process has to itself. */
export interface Slot {
  dir: string;
  home: string;
  scratch: string;
  repositories: string;
  lockDescriptor(): number;
  /** Locks the slot anew if the cache was deleted under this process. */
  renew(): Promise<void>;
  release(): void;
}

async function privateFolder(dir: string): Promise<void> {
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const stats = await lstat(dir);
  if (!stats.isDirectory() || stats.uid !== process.getuid?.()) {
    const sentence = `The git cache ${dir} isn't a folder of this user's; choose another cache folder.`;
    throw new WorkspaceError("cache_unusable", sentence, { retryable: false });
  }
  if (stats.mode & 0o077) await chmod(dir, 0o700);
}

export async function trySlot(dir: string, path: string): Promise<Slot | undefined> {
  const lockIt = async (): Promise<Lock | undefined> => {
    await privateFolder(dirname(dir));
    return tryLock(join(dir, "lock"), path);
  };
  const first = await lockIt();
  if (!first) return undefined;
  let lock = first;
  let renewing: Promise<void> | undefined;
  const relock = async (): Promise<void> => {
    const next = await lockIt();
    if (!next)
      throw new WorkspaceError(
        "cache_unusable",
        "Another process took over the git cache after it was deleted.",
      );
    lock.release();
    lock = next;
  };
  return {
    dir,
    // Never made, so it stays empty.
    home: join(dir, "home"),
    scratch: join(dir, "scratch"),
    repositories: join(dir, "repositories"),
    lockDescriptor: () => lock.gitsDescriptor,
    async renew() {
      if (!lock.isIntact()) renewing ??= relock().finally(() => (renewing = undefined));
      await renewing;
    },
    release: () => lock.release(),
  };
}

/** The first slot that is free, which after a restart is the one that the process had. */
export async function takeSlot(cacheDir: string, path: string): Promise<Slot> {
  await mkdir(resolve(cacheDir), { recursive: true, mode: 0o700 });
  // Everything lies in a folder of our own, since `cacheDir` may hold other things.
  const root = join(await realpath(resolve(cacheDir)), "git-workspace");
  for (let number = 0; ; number++) {
    const slot = await trySlot(join(root, `slot-${number}`), path);
    if (slot) return slot;
  }
}
