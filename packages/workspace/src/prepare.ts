import { join } from "node:path";
import { createMirror, isMirror, removeMirror } from "./cache/mirror.ts";
import type { Repository } from "./cache/repository.ts";
import { filesOf, reserveTree } from "./cache/tree.ts";
import { isKind } from "./errors.ts";
import { scoped } from "./git/run.ts";
import type { Job } from "./range/choose.ts";
import { planRound, type Round } from "./round.ts";
import { lacksObjects } from "./sources/local.ts";
import type { Tips } from "./sources/origin.ts";

export interface Prepared extends Round {
  tree: string;
}

/** Holds the gate until every git that `work` started has ended. */
function gated<T>(
  job: Job,
  { gate }: Repository,
  mode: "shared" | "alone",
  signal: AbortSignal,
  work: (job: Job) => Promise<T>,
): Promise<T> {
  return gate.run(mode, signal, () => scoped(job.git, [signal], (git) => work({ ...job, git })));
}

/** The first fetch goes alone, or each checkout that came with it would download the whole history. */
async function warmUp({ git, origin }: Job, repository: Repository): Promise<Tips | undefined> {
  if (repository.warm) return undefined;
  if (!(await isMirror(repository.gitDir))) await createMirror(repository.gitDir, origin.lender);
  const tips = await origin.tips(git, repository.gitDir);
  repository.warm = true;
  return tips;
}

async function attempt(outer: Job, repository: Repository, signal: AbortSignal): Promise<Prepared> {
  if (!(await isMirror(repository.gitDir))) repository.warm = false;
  const first = repository.warm
    ? undefined
    : await gated(outer, repository, "alone", signal, (job) => warmUp(job, repository));
  return gated(outer, repository, "shared", signal, async (job) => {
    const { git, origin } = job;
    const fetching = first ?? origin.tips(git, repository.gitDir);
    const reservation = reserveTree(git, repository.trees, signal);
    try {
      const tips = await fetching;
      const rootBytes = Buffer.byteLength(`${filesOf(join(repository.dir, "trees", "XXXXXX"))}/`);
      const round = await planRound(job, tips, rootBytes);
      await origin.keepHead(repository.gitDir, tips.headSha);
      return { ...round, tree: await reservation.write({ sha: tips.headSha, entries: round.entries }) };
    } finally {
      await reservation.cancel();
    }
  });
}

async function discardMirror({ context, origin }: Job, repository: Repository, err: Error): Promise<void> {
  if (!origin.lender) context.log?.warn({ err, dir: repository.dir }, "fetching a broken git mirror anew");
  repository.generation++;
  repository.warm = false;
  await removeMirror(repository.gitDir);
}

/** A failure that has no other explanation is taken for damage, and the mirror is made anew, once. */
export async function prepare(job: Job, repository: Repository, signal: AbortSignal): Promise<Prepared> {
  const { generation } = repository;
  try {
    return await attempt(job, repository, signal);
  } catch (error) {
    if (!isKind(error, "git_failed")) throw error;
    await repository.gate.run("alone", signal, async () => {
      if (repository.generation === generation) await discardMirror(job, repository, error);
    });
  }
  return attempt(job, repository, signal).catch((error) => {
    throw job.origin.lender && isKind(error, "git_failed") ? lacksObjects(error) : error;
  });
}
