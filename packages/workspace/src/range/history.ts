import { WorkspaceError } from "../errors.ts";
import { type Git, text } from "../git/run.ts";
import type { Origin, Tips } from "../sources/origin.ts";

export interface History extends Tips {
  /** git's choice comes first. There are several after criss-cross merges. */
  mergeBases: [string, ...string[]];
  commits: number;
}

export async function mergeBasesOf(git: Git, one: string, other: string): Promise<string[]> {
  return (await text(git(["merge-base", "--all", one, other], { accept: [1] }))).split("\n").filter(Boolean);
}

export async function countCommits(git: Git, head: string, without: string[]): Promise<number> {
  return Number(await text(git(["rev-list", "--count", head, "--not", ...without, "--"])));
}

export async function readHistory(git: Git, origin: Origin, tips: Tips): Promise<History> {
  const [mergeBases, commits] = await Promise.all([
    mergeBasesOf(git, tips.baseSha, tips.headSha),
    countCommits(git, tips.headSha, [tips.baseSha]),
  ]);
  await origin.checkHistory(git, tips, mergeBases);
  const [first, ...others] = mergeBases;
  if (first) return { ...tips, mergeBases: [first, ...others], commits };
  throw new WorkspaceError(
    "no_common_history",
    "The head and the base have no commit in common; choose the base that the change was made from.",
  );
}
