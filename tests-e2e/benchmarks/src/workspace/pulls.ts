import { join } from "node:path";
import { largeRepo, runGit, sourcePath, sourceText } from "@pr-review-agent/harness/git";
import type { GitHub, Pull, Repo } from "@pr-review-agent/harness/github";

export const CHANGED_FILES = 50;

/** The first makes the mirror and the tree, and in the second git reads again the files that it wrote last. */
export const WARM_UP_ROUNDS = 2;

export async function addLargeRepo(github: GitHub, dir: string, files: number): Promise<Repo> {
  return github.addRepo("acme/large", { from: await largeRepo(join(dir, "large"), { files }) });
}

/** Edits 50 files spread over the tree, on a base that has moved, so that no checkout finds its work done. */
export async function ordinaryPull(repo: Repo, files: number): Promise<Pull> {
  const round = repo.pulls.length;
  await repo.commit({ "CHANGELOG.md": `Release ${round}\n` });
  const edits = Array.from({ length: CHANGED_FILES }, (_, index) => {
    const file = (index * (files / CHANGED_FILES) + round) % files;
    return [sourcePath(file), sourceText(file) + sourceText(files + file, 12)];
  });
  return repo.openPull({ files: Object.fromEntries(edits) });
}

/** Eight nested trees of ten entries each, under an excluded path. */
export async function expandingPull(repo: Repo): Promise<Pull> {
  const path = repo.history.bare?.path ?? "";
  const mktree = (input: string): Promise<string> => runGit(path, ["mktree"], { input });
  let entry = `100644 blob ${await runGit(path, ["hash-object", "-w", "--stdin"], { input: `${repo.pulls.length}` })}`;
  for (let depth = 0; depth < 8; depth++) {
    entry = `040000 tree ${await mktree(Array.from({ length: 10 }, (_, name) => `${entry}\t${name}\n`).join(""))}`;
  }
  const tree = await mktree(`${await repo.git("ls-tree", "main")}\n${entry}\tvendor\n`);
  return repo.openPull({ head: await repo.git("commit-tree", "-m", "Expand", "-p", "main", tree) });
}

export function oneLinePull(repo: Repo): Promise<Pull> {
  return repo.openPull({ files: { "data.txt": Buffer.alloc(100_000_000, `line ${repo.pulls.length} `) } });
}
