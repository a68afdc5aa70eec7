import type { Rules } from "../change/measure.ts";
import { checkEntries } from "../change/tree-scan.ts";
import type { Context } from "../context.ts";
import { isKind, WorkspaceError } from "../errors.ts";
import { type Git, text } from "../git/run.ts";
import { isSha, type Origin } from "../sources/origin.ts";
import type { CheckoutRequest, FullReason, PreviousRound } from "../types.ts";
import { countCommits, type History, mergeBasesOf } from "./history.ts";
import { mergedBases, replay } from "./merge.ts";
import { plainlyFull } from "./reasons.ts";

/** One checkout, with `git` running in its mirror. */
export interface Job {
  context: Context;
  git: Git;
  gitDir: string;
  origin: Origin;
  request: CheckoutRequest;
  rules: Rules;
}

/** The tree that holds what was read before, or why the round is full. */
type Start = { start: string; sinceSha: string } | { reason: FullReason };

/** Where the whole change starts. A git that can't merge compares with every merge base. */
export async function fullStarts({ context, git }: Job, { mergeBases }: History): Promise<string[]> {
  return mergeBases.length > 1 && context.canMerge() ? [await mergedBases(git, mergeBases)] : mergeBases;
}

async function hasCommit(git: Git, sha: string): Promise<boolean> {
  return (await text(git(["cat-file", "--batch-check=%(objecttype)"], { input: `${sha}\n` }))) === "commit";
}

async function obtain({ git, gitDir, origin }: Job, { headSha, mergeBase }: PreviousRound): Promise<boolean> {
  if (!isSha(headSha) || !isSha(mergeBase)) return false;
  if (await hasCommit(git, headSha)) return true;
  await origin.fetchCommit(git, headSha);
  if (!(await hasCommit(git, headSha))) return false;
  await origin.keepHead(gitDir, headSha);
  return true;
}

async function isRelated(
  git: Git,
  previous: PreviousRound,
  { headSha, mergeBases }: History,
): Promise<boolean> {
  if (previous.mergeBase !== mergeBases[0]) {
    if (!(await hasCommit(git, previous.mergeBase))) return false;
    if ((await mergeBasesOf(git, previous.headSha, headSha)).length === 0) return false;
  }
  return (await mergeBasesOf(git, previous.mergeBase, previous.headSha))[0] === previous.mergeBase;
}

async function replayed(
  { context, git, rules }: Job,
  previous: PreviousRound,
  newBase: string,
): Promise<Start> {
  if (!context.canMerge()) return { reason: "git_too_old" };
  await checkEntries(git, previous.mergeBase, rules.limits);
  try {
    const start = await replay(git, previous, newBase, rules.filter);
    return start ? { start, sinceSha: previous.headSha } : { reason: "replay_conflict" };
  } catch (error) {
    if (!(error instanceof WorkspaceError) || isKind(error, "closed")) throw error;
    context.log?.error({ err: error }, "could not replay the last round on the new merge base");
    return { reason: "replay_failed" };
  }
}

export async function incrementalStart(job: Job, history: History): Promise<Start> {
  const { context, git, rules } = job;
  const { previous, incremental: minimums = {} } = job.request;
  if (!previous) return { reason: "first_round" };
  const reason = plainlyFull(previous, {
    history,
    filterKey: rules.filter.key,
    minimums,
    now: context.now(),
  });
  if (reason) return { reason };
  if (!(await obtain(job, previous))) return { reason: "old_head_gone" };

  const [related] = await Promise.all([
    isRelated(git, previous, history),
    checkEntries(git, previous.headSha, rules.limits),
  ]);
  if (!related) return { reason: "old_head_unrelated" };
  const { minCommits } = minimums;
  if (
    minCommits &&
    (await countCommits(git, history.headSha, [previous.headSha, history.baseSha])) < minCommits
  ) {
    return { reason: "too_few_commits" };
  }
  const [mergeBase] = history.mergeBases;
  if (previous.mergeBase === mergeBase) return { start: previous.headSha, sinceSha: previous.headSha };
  return replayed(job, previous, mergeBase);
}
