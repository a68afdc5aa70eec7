import { isMirror } from "./cache/mirror.ts";
import type { Context } from "./context.ts";
import { type Git, withEnv } from "./git/run.ts";
import { dropChange, remoteKey } from "./sources/remote.ts";
import type { Source } from "./types.ts";

export async function release(
  context: Context,
  git: Git,
  source: Source,
  change: string | number,
): Promise<void> {
  // Nothing is kept for a local repository.
  if (!("url" in source)) return;
  const repository = context.cache.get(remoteKey(source));
  repository.upkeep?.abort();
  await repository.gate.run("alone", context.closing, async () => {
    if (!(await isMirror(repository.gitDir))) return;
    if (await dropChange(withEnv(git, { GIT_DIR: repository.gitDir }), change)) repository.hasGarbage = true;
  });
}
