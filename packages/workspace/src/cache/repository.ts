import { join } from "node:path";
import { remove } from "./files.ts";
import { createGate, type Gate } from "./gate.ts";
import { clearDebris } from "./mirror.ts";
import { RUN_REFS } from "./refs.ts";
import { createTreePool, type TreePool } from "./tree-pool.ts";

/** One repository's mirror and trees, and what this process knows of them. */
export interface Repository {
  dir: string;
  gitDir: string;
  gate: Gate;
  trees: TreePool;
  /** Checkouts under way or not yet disposed. */
  users: number;
  /** Set once a checkout has got its commits from this mirror. Until then they go one at a time. */
  warm: boolean;
  /** Counts rebuilds, so that checkouts which trip over the same damage repair it once. */
  generation: number;
  /** Whether a git may have been ended early since the last tidying. */
  littered: boolean;
  /** Whether refs were dropped since the last gc. */
  hasGarbage: boolean;
  collectedAt: number;
  /** Ends the upkeep that is running, for a checkout that needs the mirror. */
  upkeep?: AbortController;
}

export function createRepository(dir: string, now: () => number): Repository {
  return {
    dir,
    gitDir: join(dir, "mirror.git"),
    gate: createGate(),
    trees: createTreePool(join(dir, "trees"), now),
    users: 0,
    warm: false,
    generation: 0,
    littered: false,
    hasGarbage: false,
    collectedAt: Number.NEGATIVE_INFINITY,
  };
}

/** Deleting refs can't run beside a fetch, so in a busy mirror it is left to the last one out. */
export async function tidy(repository: Repository): Promise<void> {
  if (!repository.gate.isFree()) return;
  await repository.gate.run("alone", undefined, async () => {
    if (!repository.littered) return remove(join(repository.gitDir, RUN_REFS));
    repository.littered = false;
    await clearDebris(repository.gitDir);
  });
}
