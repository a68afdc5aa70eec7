import { resolve } from "node:path";
import { runGit } from "@pr-review-agent/harness/git";
import type { GitHub, Pull } from "@pr-review-agent/harness/github";
import { type DemoOptions, UsageError } from "./options.ts";
import { sample } from "./sample.ts";

export const REPOSITORY = "acme/shop";

export interface Served {
  description: string;
  openPull(): Promise<Pull>;
}

async function commitOf(path: string, refs: string[]): Promise<string> {
  for (const ref of refs) {
    const sha = await runGit(path, ["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`]).catch(
      () => "",
    );
    if (sha) return sha;
  }
  throw new UsageError(`${path} has no branch, tag or commit ${refs.join(" or ")}; check --base and --head.`);
}

async function serveLocal(github: GitHub, path: string, { base, head }: DemoOptions): Promise<Served> {
  const from = await runGit(path, ["rev-parse", "--absolute-git-dir"]).catch(() => {
    throw new UsageError(`${path} is not a git repository; give --repo a folder that is.`);
  });
  const baseSha = await commitOf(path, base ? [base] : ["origin/HEAD", "main", "master"]);
  const headSha = await commitOf(path, [head]);
  const title = await runGit(path, ["log", "-1", "--format=%s", headSha]);
  const repo = await github.addRepo(REPOSITORY, { files: {} });
  await repo.setBranch(repo.defaultBranch, baseSha, { from });
  return {
    description: `a copy of ${path}`,
    openPull: () => repo.openPull({ user: "maintainer", title, head: headSha, from }),
  };
}

export async function serveRepository(github: GitHub, options: DemoOptions): Promise<Served> {
  if (options.repo) return serveLocal(github, resolve(options.repo), options);
  const repo = await github.addRepo(REPOSITORY, { files: sample.base });
  return {
    description: "a small sample repository",
    openPull: () => repo.openPull({ user: "maintainer", title: sample.title, files: sample.change }),
  };
}
