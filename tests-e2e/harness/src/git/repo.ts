import { mkdir } from "node:fs/promises";
import { runGit } from "./run.ts";
import { type Files, writeCommit } from "./write-commit.ts";

export interface GitRepo {
  path: string;
  /** Runs any git command here, and resolves to its output without the last newline. */
  git(...args: string[]): Promise<string>;
  /** Commits these changes on the current branch, and resolves to the sha. Uncommitted edits are overwritten. */
  commit(files: Files, message?: string): Promise<string>;
  /** Makes a branch, or moves it, and switches to it. */
  branch(name: string, from?: string): Promise<void>;
  switch(name: string): Promise<void>;
  sha(revision?: string): Promise<string>;
}

export interface RepoOptions {
  /** The first branch; `main` by default. */
  branch?: string;
  /** Without a work tree, which is quicker and can hold names that a disk can't. */
  bare?: boolean;
}

/** The fixture's verbs for a repository that exists. */
export function openRepo(path: string, { bare = false }: Pick<RepoOptions, "bare"> = {}): GitRepo {
  const git = (...args: string[]): Promise<string> => runGit(path, args);
  const switchTo = async (name: string): Promise<void> => {
    await (bare ? git("symbolic-ref", "HEAD", `refs/heads/${name}`) : git("switch", "--quiet", name));
  };
  return {
    path,
    git,
    switch: switchTo,
    sha: (revision = "HEAD") => git("rev-parse", "--verify", `${revision}^{commit}`),
    async commit(files, message) {
      const parent = await git("rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--");
      const sha = await writeCommit(path, files, { parent, message });
      await (bare ? git("update-ref", "HEAD", sha) : git("reset", "--quiet", "--hard", sha));
      return sha;
    },
    async branch(name, from = "HEAD") {
      if (!bare) return void (await git("switch", "--quiet", "--force-create", name, from));
      await git("update-ref", `refs/heads/${name}`, `${from}^{commit}`);
      await switchTo(name);
    },
  };
}

/** Makes a repository at `path`, with a first commit if there are `files`. */
export async function initRepo(path: string, files?: Files, options: RepoOptions = {}): Promise<GitRepo> {
  await mkdir(path, { recursive: true });
  const repo = openRepo(path, options);
  const kind = options.bare ? ["--bare"] : [];
  await repo.git("init", "--quiet", "--template=", `--initial-branch=${options.branch ?? "main"}`, ...kind);
  if (files) await repo.commit(files, "Start");
  return repo;
}
