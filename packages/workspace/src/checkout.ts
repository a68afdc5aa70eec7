import { type Repository, tidy } from "./cache/repository.ts";
import { filesOf } from "./cache/tree.ts";
import { collectIfOverdue } from "./cache/upkeep.ts";
import { limitsOf } from "./caps.ts";
import { createFilter } from "./change/exclusions.ts";
import type { Context } from "./context.ts";
import { isKind, WorkspaceError } from "./errors.ts";
import { readFileAt } from "./git/blobs.ts";
import { type Git, scoped, withEnv } from "./git/run.ts";
import { type Prepared, prepare } from "./prepare.ts";
import type { Job } from "./range/choose.ts";
import { roundKey } from "./range/reasons.ts";
import { measureWhole } from "./round.ts";
import { localOrigin } from "./sources/local.ts";
import { withUserRepository } from "./sources/local-repository.ts";
import { isSha, type Origin } from "./sources/origin.ts";
import { remoteOrigin } from "./sources/remote.ts";
import type { ChangedFile, Checkout, CheckoutRequest } from "./types.ts";

async function originOf({ slot }: Context, git: Git, request: CheckoutRequest): Promise<Origin> {
  const { source, head } = request;
  if (head.sha !== undefined && !isSha(head.sha)) {
    throw new WorkspaceError(
      "invalid_request",
      "head.sha must be a commit's whole sha; give anything else as head.ref.",
    );
  }
  if ("url" in source) return remoteOrigin(source, request);
  return withUserRepository(git, slot.scratch, source.path, (repository) => localOrigin(repository, request));
}

function handOver(job: Job, repository: Repository, { tree, history, change, range }: Prepared): Checkout {
  const { context, request, rules } = job;
  const disposed = new AbortController();
  let disposal: Promise<void> | undefined;

  // Outside the gate: no gc runs while the repository has a user.
  const read = <T>(work: (git: Git) => Promise<T>): Promise<T> => {
    const inMirror = withEnv(context.git, { GIT_DIR: repository.gitDir });
    return context.track(scoped(inMirror, [context.closing, disposed.signal, request.signal], work));
  };
  const wholeChange = async (): Promise<ChangedFile[]> => {
    if (!range.incremental) return change.files;
    const uncapped = { ...rules, limits: limitsOf() };
    return (await read((git) => measureWhole({ ...job, git, rules: uncapped }, history))).files;
  };
  const giveBack = async (): Promise<void> => {
    disposed.abort(new WorkspaceError("closed", "This checkout has been disposed."));
    repository.users--;
    // The slot may be another process's by now.
    if (context.closing.aborted) return;
    await context
      .track(repository.trees.giveBack(tree))
      .catch((error) => context.log?.warn({ err: error }, "could not remove a spare tree"));
  };
  const dispose = (): Promise<void> => (disposal ??= giveBack());

  return {
    path: filesOf(tree),
    headSha: history.headSha,
    baseSha: history.baseSha,
    mergeBase: history.mergeBases[0],
    commits: history.commits,
    ...change,
    range,
    exclusionsKey: roundKey(rules.filter.key, history),
    readBase: (path, options) => read((git) => readFileAt(git, history.baseSha, path, options?.maxBytes)),
    wholeChange,
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}

export async function checkOut(
  context: Context,
  git: Git,
  request: CheckoutRequest,
  signal: AbortSignal,
): Promise<Checkout> {
  const rules = {
    filter: createFilter(request.exclusions),
    limits: limitsOf(request.caps),
    scratch: context.slot.scratch,
  };
  const origin = await originOf(context, git, request);
  const repository = context.cache.get(origin.key);
  const { gitDir } = repository;
  const job = { context, git: withEnv(git, { GIT_DIR: gitDir }), gitDir, origin, request, rules };
  repository.users++;
  repository.upkeep?.abort();
  try {
    await context.cache.touch(repository);
    await collectIfOverdue(context, git, repository, signal);
    return handOver(job, repository, await prepare(job, repository, signal));
  } catch (error) {
    repository.users--;
    repository.littered = true;
    // What was fetched for it has no ref now.
    repository.hasGarbage ||= isKind(error, "too_large") || isKind(error, "unwritable_name");
    throw error;
  } finally {
    await tidy(repository).catch((error) => context.log?.warn({ err: error }, "could not tidy a git mirror"));
  }
}
