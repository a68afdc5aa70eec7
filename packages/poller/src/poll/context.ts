import type { Candidate, Ignored } from "../classify/types.ts";
import type { Api } from "../github/api.ts";
import type { PollerOptions } from "../options.ts";
import type { PullRef, Touched, TriggerRules } from "../types.ts";

export interface RepositoryIdentity {
  id: number;
  name: string;
  private: boolean;
}

/** One poll of one repository. */
export interface Poll {
  options: PollerOptions;
  api: Api;
  host: string;
  now(): number;
  /** The name and the rules change when the poll meets a rename. */
  repo: RepositoryIdentity;
  listedAs: string;
  rules: TriggerRules;
  /** Counts the repository's commits, so that a poll which was overtaken can't save. */
  revision: number;
}

export function pullRef({ repo }: Poll, number: number): PullRef {
  return { repoId: repo.id, repo: repo.name, number };
}

/** Logs the reason of what is ignored, and keeps what isn't. */
export function unlessIgnored(
  poll: Poll,
  about: { number?: number; touched: Touched },
  result: Candidate | Ignored,
): Candidate[] {
  if (!("ignored" in result)) return [result];
  const fields = { repo: poll.repo.name, pull: about.number, ...about.touched, reason: result.ignored };
  poll.options.log?.debug(fields, "ignored");
  return [];
}
