import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { namesIn, withFolder } from "../cache/files.ts";
import { writeGitDir } from "../cache/mirror.ts";
import type { Variables } from "../git/environment.ts";
import { type Git, text } from "../git/run.ts";
import { findCommit, type UserRepository } from "./local-repository.ts";

/** Those that say how files are compared, and name no program. */
async function harmlessSettings({ git }: UserRepository): Promise<Variables> {
  const wanted = String.raw`^core\.(filemode|autocrlf|eol|ignorecase|precomposeunicode)$`;
  const lines = await text(git(["config", "--get-regexp", wanted], { accept: [1] }));
  const settings = [...lines.matchAll(/^(core\.[a-z]+) (\w+)$/gm)];
  return Object.fromEntries(settings.map(([, key, value]) => [key, value]));
}

/** `git status` would run the repository's filters and its fsmonitor, so it runs in a stand-in that has neither. */
export async function hasUncommittedChanges(
  git: Git,
  scratch: string,
  repository: UserRepository,
): Promise<boolean> {
  const { gitDir, commonDir, workTree } = repository;
  if (!workTree) return false;
  return withFolder(scratch, async (standIn) => {
    await writeGitDir(
      standIn,
      (await findCommit(repository, "HEAD")) ?? "ref: refs/heads/unborn",
      repository,
    );
    const sharedIndexes = (await namesIn(gitDir)).filter((name) => name.startsWith("sharedindex."));
    for (const name of sharedIndexes) await copyFile(join(gitDir, name), join(standIn, name));
    const { stdout } = await git(["status", "--porcelain", "--no-renames", "--ignore-submodules=dirty"], {
      env: { GIT_DIR: standIn, GIT_WORK_TREE: workTree, GIT_INDEX_FILE: join(gitDir, "index") },
      config: {
        ...(await harmlessSettings(repository)),
        "core.excludesFile": join(commonDir, "info/exclude"),
      },
      maxBytes: 0,
    });
    return stdout.length > 0;
  });
}
