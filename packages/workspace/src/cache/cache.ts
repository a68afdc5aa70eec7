import { mkdir, utimes } from "node:fs/promises";
import { join } from "node:path";
import { digest, namesIn, remove } from "./files.ts";
import { clearDebris } from "./mirror.ts";
import { createRepository, type Repository } from "./repository.ts";
import type { Slot } from "./slot.ts";

export interface Cache {
  get(key: string): Repository;
  all(): Repository[];
  /** Records a use on disk, where a later process finds it. */
  touch(repository: Repository): Promise<void>;
}

/** Sweeps away what a crash left in the slot, and takes up the rest. */
export async function openCache(slot: Slot, now: () => number): Promise<Cache> {
  const known = new Map<string, Repository>();
  const named = (name: string): Repository => {
    const repository = known.get(name) ?? createRepository(join(slot.repositories, name), now);
    known.set(name, repository);
    return repository;
  };

  await remove(slot.scratch);
  const ours = (await namesIn(slot.repositories)).filter((name) => /^[0-9a-f]{24}$/.test(name));
  for (const { gitDir, trees } of ours.map(named)) {
    await clearDebris(gitDir);
    await trees.adopt();
  }

  return {
    get: (key) => named(digest(key)),
    all: () => [...known.values()],
    async touch({ dir }) {
      await mkdir(dir, { recursive: true, mode: 0o700 });
      await utimes(dir, new Date(now()), new Date(now()));
    },
  };
}
