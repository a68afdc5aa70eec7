import type { Meter } from "./meter/meter.ts";
import type { Checked } from "./results/schemas.ts";
import type { EarlyStop, Failure } from "./types.ts";

/** A way to have a model do a job: the `api` tool loop, or the Claude Code CLI. */
export interface Runner {
  /** The tool through which the model gives its result, for the prompt to name. */
  answerTool: string;
  /** The most that a first request holds besides the job's texts and schema, for the pre-flight. */
  overheadBytes: number;
  /** Whether its wrap-up leaves out the tool results that have not been sent yet. */
  dropsLastReads?: boolean;
  /** Once the job's signal aborts, it ends promptly and leaves nothing running. */
  run(job: Job): Promise<RawOutcome>;
}

export interface Job {
  system: string;
  user: string;
  /** The result's JSON Schema. */
  schema: Record<string, unknown>;
  /** Says what is wrong with an answer, in words for the model. The caller checks the final one again. */
  check(answer: unknown): Checked<unknown>;
  checkoutPath: string;
  /** Every request that can spend goes through `meter.fetch`. */
  meter: Meter;
  /** The user message to send after `meter.beginWrapUp()`. */
  wrapUp: string;
  maxTurns: number;
  /** The timeout and the caller's abort in one. */
  signal: AbortSignal;
}

/** What a runner saw. Timeouts, aborts and the provider's faults are told from the signal and the meter. */
export interface RawOutcome {
  answer?: unknown;
  /** Why the model was asked to wrap up, whether or not it then answered. */
  stoppedBy?: EarlyStop;
  /** Why there is no answer. It is scrubbed later. Default: `failed`, and no outage. */
  failure?: Partial<Failure>;
  usd?: number;
}
