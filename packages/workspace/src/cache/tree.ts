import { lstatSync, readdirSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isKind } from "../errors.ts";
import { type Git, withEnv } from "../git/run.ts";
import { discardTree, type TreePool, whileInDoubt } from "./tree-pool.ts";

export interface Wanted {
  sha: string;
  /** How many files and folders that commit puts on disk. */
  entries: number;
}

export const filesOf = (tree: string): string => join(tree, "files");

/** NaN if there is a link or anything else that a checkout never makes. */
async function countEntries(root: string): Promise<number> {
  const folders = [Buffer.from(root).toString("latin1")];
  let count = 0;
  for (const [index, folder] of folders.entries()) {
    // Synchronous reads are several times faster, so they take turns with the event loop instead.
    if (index % 200 === 199) await setImmediate();
    for (const entry of readdirSync(Buffer.from(folder, "latin1"), {
      withFileTypes: true,
      encoding: "latin1",
    })) {
      if (entry.isDirectory()) folders.push(`${folder}/${entry.name}`);
      else if (!entry.isFile()) return Number.NaN;
      count++;
    }
  }
  return count;
}

function inTree(git: Git, tree: string): Git {
  return withEnv(git, { GIT_WORK_TREE: filesOf(tree), GIT_INDEX_FILE: join(tree, "index") });
}

function readTree(git: Git, sha: string): Promise<unknown> {
  return git(["read-tree", "--reset", "-u", sha]);
}

/** read-tree restores every file, so the count shows whatever else is there, even what `clean` leaves, such as `.git`. */
async function reuse(git: Git, tree: string, { sha, entries }: Wanted): Promise<void> {
  const isExact = async (): Promise<boolean> => (await countEntries(filesOf(tree))) === entries;
  if (!lstatSync(filesOf(tree)).isDirectory()) throw new Error("The tree is no longer a folder.");
  await readTree(git, sha);
  if (await isExact()) return;
  await git(["clean", "-ffdxq"]);
  if (!(await isExact())) throw new Error("The tree holds something that git doesn't remove.");
}

async function fill(tree: string, work: () => Promise<unknown>): Promise<string> {
  try {
    await whileInDoubt(tree, work);
    return tree;
  } catch (error) {
    await discardTree(tree);
    throw error;
  }
}

/** A tree of the pool that holds exactly this commit. */
export async function writeTree(
  git: Git,
  pool: TreePool,
  wanted: Wanted,
  signal: AbortSignal,
): Promise<string> {
  const used = pool.takeIdle();
  if (used) {
    try {
      return await fill(used, () => reuse(inTree(git, used), used, wanted));
    } catch (error) {
      // Otherwise it was the fault of the tree, which is gone now.
      if (signal.aborted || isKind(error, "timeout")) throw error;
    }
  }
  const fresh = await pool.create();
  return fill(fresh, async () => {
    await mkdir(filesOf(fresh));
    await readTree(inTree(git, fresh), wanted.sha);
  });
}
