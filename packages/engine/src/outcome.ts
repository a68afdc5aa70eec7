import type { Refusal } from "./meter/meter.ts";
import type { RawOutcome } from "./runner.ts";
import type { Failure } from "./types.ts";

export interface Evidence {
  raw: RawOutcome;
  /** What went wrong with the last request, as the meter saw it. */
  fault?: Failure;
  refusal?: Refusal;
  /** Whether any reply came whole, with its usage. */
  hadReplies: boolean;
  timedOutAfterSeconds?: number;
}

/** Why a run has no valid result. What the meter saw on the wire goes before a client's account of it. */
export function failureOf({ raw, fault, refusal, hadReplies, timedOutAfterSeconds }: Evidence): Failure {
  if (fault?.kind === "usage_limit") return fault;
  if (timedOutAfterSeconds !== undefined && raw.stoppedBy !== "ceiling") {
    return { kind: "timed_out", outage: false, detail: `No result after ${timedOutAfterSeconds} s.` };
  }
  const reported: Failure = {
    kind: "failed",
    outage: false,
    detail: "The model gave no result.",
    ...raw.failure,
  };
  if (reported.kind === "usage_limit") return reported;
  const stoppedBy = refusal === "ceiling" ? refusal : raw.stoppedBy;
  // A run that worked up to its limit is not tried again, even if the wrap-up then met a fault.
  if (fault && (!stoppedBy || !hadReplies)) return fault;
  if (refusal === "unbounded") {
    const detail = "A request was refused because nothing bounds its cost.";
    return { kind: "failed", outage: false, detail };
  }
  if (!stoppedBy) return reported;
  const limit = stoppedBy === "ceiling" ? "token ceiling" : "turn limit";
  const detail = `The run reached its ${limit} with no result. ${fault?.detail ?? ""}`.trim();
  return { kind: "out_of_tokens", outage: false, detail };
}
