import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isKind } from "../errors.ts";
import { type Git, withEnv } from "../git/run.ts";
import { remove } from "./files.ts";
import { countEntries, isFolder } from "./tree-count.ts";
import { discardTree, soundMark, type TreePool } from "./tree-pool.ts";

interface Wanted {
  sha: string;
  /** How many files and folders that commit puts on disk. */
  entries: number;
}

/** A tree that is set aside for one checkout. */
interface Reservation {
  /** Resolves to a tree that holds exactly this commit, and is the caller's to give back. */
  write(wanted: Wanted): Promise<string>;
  /** Does nothing once `write` has been called. */
  cancel(): Promise<void>;
}

export const filesOf = (tree: string): string => join(tree, "files");

function inTree(git: Git, tree: string): Git {
  return withEnv(git, { GIT_WORK_TREE: filesOf(tree), GIT_INDEX_FILE: join(tree, "index") });
}

async function isUntouched(git: Git, tree: string): Promise<boolean> {
  if (!isFolder(filesOf(tree)) || !existsSync(join(tree, "index"))) return false;
  const [{ code }, found, written] = await Promise.all([
    git(["diff-files", "--quiet", "--ignore-submodules=dirty"], { accept: [1] }),
    countEntries(filesOf(tree)),
    readFile(soundMark(tree), "utf8"),
  ]);
  return code === 0 && String(found) === written;
}

async function repair(git: Git, tree: string, { sha, entries }: Wanted): Promise<void> {
  if (!isFolder(filesOf(tree))) throw new Error("The tree is no longer a folder.");
  await git(["read-tree", "--reset", "-u", sha]);
  await git(["clean", "-ffdxq"]);
  if ((await countEntries(filesOf(tree))) !== entries)
    throw new Error("The tree holds something that git doesn't remove.");
}

async function fill(tree: string, { entries }: Wanted, work: () => Promise<unknown>): Promise<string> {
  try {
    await remove(soundMark(tree));
    await work();
    await writeFile(soundMark(tree), String(entries));
    return tree;
  } catch (error) {
    await discardTree(tree);
    throw error;
  }
}

async function writeFresh(git: Git, pool: TreePool, wanted: Wanted): Promise<string> {
  const tree = await pool.create();
  return fill(tree, wanted, async () => {
    await mkdir(filesOf(tree));
    await inTree(git, tree)(["read-tree", "--reset", "-u", wanted.sha]);
  });
}

/** Looking at every file of a used tree takes as long as a fetch, so it starts now, beside one. It writes nothing. */
export function reserveTree(git: Git, pool: TreePool, signal: AbortSignal): Reservation {
  let reserved = pool.takeIdle();
  const untouched = reserved && isUntouched(inTree(git, reserved), reserved).catch(() => false);
  return {
    async write(wanted) {
      const isReady = await untouched;
      signal.throwIfAborted();
      const tree = reserved;
      reserved = undefined;
      if (!tree) return writeFresh(git, pool, wanted);
      const run = inTree(git, tree);
      try {
        return await fill(tree, wanted, () =>
          isReady ? run(["read-tree", "-m", "-u", wanted.sha]) : repair(run, tree, wanted),
        );
      } catch (error) {
        if (signal.aborted || isKind(error, "timeout")) throw error;
        return writeFresh(git, pool, wanted);
      }
    },
    async cancel() {
      if (reserved) await pool.giveBack(reserved);
    },
  };
}
