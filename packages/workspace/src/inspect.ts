import type { Context } from "./context.ts";
import type { Git } from "./git/run.ts";
import { findDefaultBase, withUserRepository } from "./sources/local-repository.ts";
import { hasUncommittedChanges } from "./sources/uncommitted.ts";
import type { LocalRepository } from "./types.ts";

export function inspect({ slot }: Context, git: Git, path: string): Promise<LocalRepository> {
  return withUserRepository(git, slot.scratch, path, async (repository) => ({
    root: repository.workTree ?? repository.gitDir,
    defaultBase: await findDefaultBase(repository),
    hasUncommittedChanges: await hasUncommittedChanges(git, slot.scratch, repository),
  }));
}
