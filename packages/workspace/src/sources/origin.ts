import type { Lender } from "../cache/mirror.ts";
import type { Git } from "../git/run.ts";

export interface Tips {
  headSha: string;
  baseSha: string;
}

/** Where one checkout's commits come from. Each `git` here runs in the mirror. */
export interface Origin {
  /** Names the mirror. */
  key: string;
  lender?: Lender;
  tips(git: Git, gitDir: string): Promise<Tips>;
  /** Tries to bring an older commit into the mirror. */
  fetchCommit(git: Git, sha: string): Promise<void>;
  /** Keeps gc from pruning a head, and with it its merge base. */
  keepHead(gitDir: string, sha: string): Promise<void>;
  /** Throws if missing history could hide a better merge base. */
  checkHistory(git: Git, tips: Tips, mergeBases: string[]): Promise<void>;
}

export function isSha(value: string): boolean {
  return /^([0-9a-f]{40}|[0-9a-f]{64})$/i.test(value);
}
