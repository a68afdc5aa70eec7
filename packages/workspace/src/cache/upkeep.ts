import { basename, dirname } from "node:path";
import type { Context } from "../context.ts";
import { type Git, scoped, withEnv } from "../git/run.ts";
import { DAY_MS, modifiedAt, pathsIn, remove } from "./files.ts";
import { clearDebris, countPacks, removeMirror } from "./mirror.ts";
import type { Repository } from "./repository.ts";
import { trySlot } from "./slot.ts";

const MAX_UNUSED_MS = 30 * DAY_MS;
/** Each fetch adds a pack, and every git opens all of them. */
const PACKS_WHEN_IDLE = 50;
const PACKS_AT_MOST = 200;

async function collect(git: Git, repository: Repository): Promise<void> {
  await clearDebris(repository.gitDir);
  repository.littered = true;
  await withEnv(git, { GIT_DIR: repository.gitDir })(["gc", "--quiet", "--prune=now"], {
    config: { "repack.writeBitmaps": "false", "repack.updateServerInfo": "false", "pack.threads": "1" },
  });
  repository.hasGarbage = false;
}

/** For a process that is never idle for long, or lives for one checkout. */
export async function collectIfOverdue(
  { log }: Context,
  git: Git,
  repository: Repository,
  signal: AbortSignal,
): Promise<void> {
  if ((await countPacks(repository.gitDir)) < PACKS_AT_MOST || repository.users > 1) return;
  await repository.gate
    .run("alone", signal, () => collect(git, repository))
    .catch((error) => {
      signal.throwIfAborted();
      log?.warn({ err: error }, "could not compact a git mirror");
    });
}

async function isStale({ now }: Context, dir: string): Promise<boolean> {
  return now() - (await modifiedAt(dir)) > MAX_UNUSED_MS;
}

async function expire(context: Context, repository: Repository): Promise<void> {
  await repository.trees.expire();
  if (!(await isStale(context, repository.dir)) || repository.users > 0) return;
  repository.warm = false;
  await repository.trees.clear();
  await removeMirror(repository.gitDir);
  await remove(repository.dir);
}

/** A slot that was needed once, when many processes ran together, would keep its mirrors for ever. */
async function expireOtherSlots(context: Context): Promise<void> {
  const others = (await pathsIn(dirname(context.slot.dir))).filter((dir) => /^slot-\d+$/.test(basename(dir)));
  for (const dir of others.filter((other) => other !== context.slot.dir)) {
    const repositories = await pathsIn(`${dir}/repositories`);
    const stale = await Promise.all(repositories.map((repository) => isStale(context, repository)));
    if (stale.length === 0 || stale.includes(false)) continue;
    const slot = await trySlot(dir, context.path);
    if (slot) await remove(slot.repositories).finally(slot.release);
  }
}

async function forEachIdle(
  context: Context,
  work: (git: Git, repository: Repository) => Promise<void>,
): Promise<void> {
  for (const repository of context.cache.all()) {
    if (repository.users > 0 || context.closing.aborted) continue;
    const upkeep = new AbortController();
    repository.upkeep = upkeep;
    await scoped(context.git, [context.closing, upkeep.signal], (git, signal) =>
      repository.gate.run("alone", signal, () => work(git, repository)),
    ).catch((error) => {
      if (upkeep.signal.aborted || context.closing.aborted) return;
      context.log?.warn({ err: error, dir: repository.dir }, "could not look after a git mirror");
    });
  }
}

export async function dropUnused(context: Context): Promise<void> {
  await forEachIdle(context, (_git, repository) => expire(context, repository));
  await expireOtherSlots(context).catch((error) =>
    context.log?.warn({ err: error }, "could not drop an unused git cache"),
  );
}

export function compactIdle(context: Context): Promise<void> {
  return forEachIdle(context, async (git, repository) => {
    const packs = await countPacks(repository.gitDir);
    // gc rewrites the whole mirror, which is too much work for each change that is released.
    const isDue = repository.hasGarbage && context.now() - repository.collectedAt > DAY_MS;
    if (packs < (isDue ? 1 : PACKS_WHEN_IDLE)) return;
    await collect(git, repository);
    repository.collectedAt = context.now();
  });
}
