import { lstat, mkdir, mkdtemp, readdir, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A private folder for one run. */
export interface Scratch {
  path: string;
  home: string;
  socket: string;
  systemPrompt: string;
}

const folderName = /^pra-claude-(\d+)-\w{6}$/;
// macOS's limit, which is a little under Linux's. Node would cut a longer path without a word.
const longestSocketPath = 103;

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function removeIfOrphaned(path: string, pid: number): Promise<void> {
  const { uid, mtimeMs } = await lstat(path);
  // In a container, each start has the same pid.
  const orphaned = pid === process.pid ? mtimeMs < performance.timeOrigin : !isRunning(pid);
  if (orphaned && uid === process.getuid?.()) await remove(path);
}

/** Removes the folders of processes that were killed. Another process may be doing the same. */
async function sweep(root: string): Promise<void> {
  for (const name of await readdir(root)) {
    const pid = folderName.exec(name)?.[1];
    if (pid) await removeIfOrphaned(join(root, name), Number(pid)).catch(() => {});
  }
}

export async function withScratch<T>(use: (scratch: Scratch) => Promise<T>): Promise<T> {
  const root = await realpath(tmpdir());
  await sweep(root);
  const path = await mkdtemp(join(root, `pra-claude-${process.pid}-`));
  const scratch = {
    path,
    home: join(path, "home"),
    socket: join(path, "gate"),
    systemPrompt: join(path, "system.md"),
  };
  try {
    if (Buffer.byteLength(scratch.socket) > longestSocketPath) {
      throw new Error(
        `The temporary folder ${root} is too deep to hold a socket: set TMPDIR to a shorter path.`,
      );
    }
    await mkdir(scratch.home);
    return await use(scratch);
  } finally {
    // A paid result outweighs a folder, which the next start sweeps.
    await remove(path).catch(() => {});
  }
}
