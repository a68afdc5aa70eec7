import type { Transaction } from "kysely";
import type { Context } from "../context.ts";
import type { Connection, GitHubClient } from "../github/request.ts";
import type { Run } from "../runs/run.ts";
import type { Outcome, PublishSettings } from "../types.ts";

export interface Ended {
  status: "ended";
  outcome: Outcome;
  run: Run;
  /** It had ended before this call, which did nothing. */
  already: boolean;
}

export interface TryAgain {
  status: "retry";
  at: number;
  /** Only `failed` was counted. `unconfirmed` waits to see whether an earlier write still lands. */
  reason: "failed" | "rate_limited" | "held" | "unconfirmed" | "aborted";
}

export type PostResult = Ended | TryAgain | { status: "lease_lost" };

export interface PostOptions {
  octokit: GitHubClient;
  settings: PublishSettings;
  /** Asked immediately before each comment is sent, and before a failure or an ending without a comment is stored. */
  holdsLease?(): boolean | Promise<boolean>;
  signal?: AbortSignal;
  /** The repository's present `owner/name`, if it may differ from the recorded one. */
  repo?: string;
  /** Runs inside the transaction that stamps the run. If it throws, the run stays owed and nothing is posted twice. */
  // biome-ignore lint/suspicious/noExplicitAny: the caller's own tables
  onEnd?(trx: Transaction<any>, ended: Ended): unknown;
}

/** One call of `post`. */
export interface Attempt extends Context, Pick<PostOptions, "settings" | "onEnd"> {
  run: Run;
  connection: Connection;
  /** Throws `LeaseLost`. */
  assertLease(): Promise<void>;
}

export class LeaseLost extends Error {}

/** Another worker has begun to send the same comment. */
export class Overtaken extends Error {}
