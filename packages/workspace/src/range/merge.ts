import { changedEntries } from "../change/entries.ts";
import type { Filter } from "../change/exclusions.ts";
import { WorkspaceError } from "../errors.ts";
import { type Git, text } from "../git/run.ts";
import { isSha } from "../sources/origin.ts";
import type { PreviousRound } from "../types.ts";

function commitTree(git: Git, treeish: string, parents: string[]): Promise<string> {
  return text(
    git(["commit-tree", "-m", "replay", ...parents.flatMap((sha) => ["-p", sha]), `${treeish}^{tree}`]),
  );
}

async function merge(git: Git, ours: string, theirs: string): Promise<{ tree: string; clean: boolean }> {
  const args = ["merge-tree", "--write-tree", "--no-messages", "--allow-unrelated-histories", ours, theirs];
  const { code, stdout } = await git(args, { accept: [1] });
  const [tree = ""] = stdout.toString().split("\n", 1);
  if (isSha(tree)) return { tree, clean: code === 0 };
  throw new WorkspaceError("git_failed", "git merge-tree gave no tree.");
}

/**
 * What git itself merges against when there are several merge bases; any single one can hide a revert. Unlike the
 * merged result, it leaves the diff with the head's own line numbers.
 */
export async function mergedBases(git: Git, [first, ...others]: [string, ...string[]]): Promise<string> {
  let merged = first;
  for (const other of others)
    merged = await commitTree(git, (await merge(git, merged, other)).tree, [merged, other]);
  return merged;
}

/** A merge follows renames, so the base could carry an edit that nobody read out of an excluded path. */
async function movesExcluded(
  git: Git,
  previous: PreviousRound,
  newBase: string,
  filter: Filter,
): Promise<boolean> {
  const oldChange = await changedEntries(git, previous.mergeBase, previous.headSha);
  const unread = new Set(oldChange.map(({ path }) => path).filter(filter.excludes));
  if (unread.size === 0) return false;
  return (await changedEntries(git, previous.mergeBase, newBase)).some(
    ({ path, after }) => !after && unread.has(path),
  );
}

/** The tree that the old change gives on the new merge base, or nothing if it conflicts. */
export async function replay(
  git: Git,
  previous: PreviousRound,
  newBase: string,
  filter: Filter,
): Promise<string | undefined> {
  if (await movesExcluded(git, previous, newBase, filter)) return undefined;
  // The stored merge base is forced: one found anew hides unread code once the base is retargeted or rewound.
  const root = await commitTree(git, previous.mergeBase, []);
  const [ours, theirs] = await Promise.all([
    commitTree(git, newBase, [root]),
    commitTree(git, previous.headSha, [root]),
  ]);
  const { tree, clean } = await merge(git, ours, theirs);
  return clean ? tree : undefined;
}
