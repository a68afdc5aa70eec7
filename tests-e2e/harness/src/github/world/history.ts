import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { type Files, type GitRepo, initRepo, openRepo, runGit, writeCommit } from "../../git/index.ts";

/** A repository on this machine. It is only read. */
export type Local = string | { path: string };

/** The commits of one repository. */
export interface History {
  /** The bare repository that is served. */
  bare?: GitRepo;
  /** The sha of a revision here; or of one in `from`, which is then copied here. */
  resolve(revision: string, from?: Local): Promise<string>;
  commit(parent: string, files: Files, message?: string): Promise<string>;
  /** The sha of what `change` leaves checked out in a clone that starts at `sha`. */
  rewrite(sha: string, change: (work: GitRepo) => Promise<unknown>): Promise<string>;
  count(base: string, head: string): Promise<number>;
  setRefs(refs: string[], sha: string): Promise<void>;
}

const pathOf = (local: Local): string => resolve(typeof local === "string" ? local : local.path);

function realHistory(bare: GitRepo): History {
  const history: History = {
    bare,
    async resolve(revision, from) {
      if (!from) return bare.sha(revision);
      const sha = await openRepo(pathOf(from)).sha(revision);
      await bare.git("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", pathOf(from), sha);
      return sha;
    },
    commit: (parent, files, message) => writeCommit(bare.path, files, { parent, message }),
    async rewrite(sha, change) {
      const work = openRepo(await mkdtemp(`${bare.path}-work-`));
      try {
        await work.git("clone", "--quiet", "--shared", "--mirror", "--template=", bare.path, ".git");
        await work.git("config", "core.bare", "false");
        await work.git("checkout", "--quiet", "--force", "--detach", sha);
        await change(work);
        return await history.resolve("HEAD", work);
      } finally {
        await rm(work.path, { recursive: true });
      }
    },
    count: async (base, head) => Number(await bare.git("rev-list", "--count", `${base}..${head}`, "--")),
    async setRefs(refs, sha) {
      const input = refs.map((ref) => `update ${ref} ${sha}\n`).join("");
      await runGit(bare.path, ["update-ref", "--stdin"], { input });
    },
  };
  return history;
}

/** Shas with nothing behind them, for tests that never fetch. */
function madeUpHistory(): History {
  const depths = new Map<string, number>();
  const add = (depth: number): string => {
    const sha = randomBytes(20).toString("hex");
    depths.set(sha, depth);
    return sha;
  };
  const root = add(0);
  return {
    resolve: async (revision) => (/^[0-9a-f]{40}$/.test(revision) ? revision : root),
    commit: async (parent) => add((depths.get(parent) ?? 0) + 1),
    rewrite: async (sha) => add(depths.get(sha) ?? 1),
    count: async (_base, head) => depths.get(head) ?? 1,
    setRefs: async () => {},
  };
}

export async function startHistory(
  path: string,
  { files, from, defaultBranch }: { files?: Files; from?: Local; defaultBranch?: string },
): Promise<{ history: History; defaultBranch: string }> {
  const branch = defaultBranch ?? "main";
  if (!files && !from) return { history: madeUpHistory(), defaultBranch: branch };
  if (!from) {
    return {
      history: realHistory(await initRepo(path, files, { bare: true, branch })),
      defaultBranch: branch,
    };
  }
  await runGit(".", ["clone", "--quiet", "--bare", "--template=", pathOf(from), path]);
  const bare = openRepo(path, { bare: true });
  const current = defaultBranch ?? ((await bare.git("branch", "--show-current")) || branch);
  await bare.switch(current);
  return { history: realHistory(bare), defaultBranch: current };
}
