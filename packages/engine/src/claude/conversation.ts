import * as v from "valibot";
import { parseJson } from "../json.ts";
import type { Job, RawOutcome } from "../runner.ts";
import type { EarlyStop } from "../types.ts";
import type { Gate } from "./gate.ts";
import { type Running, redact } from "./process.ts";

// One for the answer, and two to correct it. The CLI itself would start its count of turns afresh.
const wrapUpReplies = 3;

const lenient = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);

// `subtype` says "success" after an API error too, so only an answer counts as one.
const resultEvent = v.object({
  type: v.literal("result"),
  subtype: lenient(v.string()),
  is_error: lenient(v.boolean()),
  result: lenient(v.string()),
  errors: lenient(v.array(v.string())),
  structured_output: v.optional(v.unknown()),
  total_cost_usd: lenient(v.pipe(v.number(), v.minValue(0))),
});
type Result = v.InferOutput<typeof resultEvent>;

function say(cli: Running, content: string): void {
  // Without `client_composed`, a text that starts with a slash is a command to the CLI.
  cli.write(JSON.stringify({ type: "user", message: { role: "user", content }, client_composed: true }));
}

function earlyStop(result: Result, { meter }: Job): EarlyStop | undefined {
  if (meter.refusal() === "ceiling") return "ceiling";
  return result.subtype === "error_max_turns" ? "turn_limit" : undefined;
}

function whyNoAnswer({ is_error, errors, result = "" }: Result): string {
  // Unless it is an error, `result` is the model's prose, which can quote the diff.
  return is_error
    ? `Claude Code failed: ${redact(errors?.join(" ") ?? result)}`
    : "The model gave no result.";
}

/** Gives the CLI its job, and asks once for what the model has if a limit stops it. */
export async function converse(cli: Running, gate: Gate, job: Job): Promise<RawOutcome> {
  const outcome: RawOutcome = {};
  let started = false;
  say(cli, job.user);
  for await (const line of cli.lines) {
    const event = parseJson(line);
    started ||= event !== undefined;
    const { success, output: result } = v.safeParse(resultEvent, event);
    if (!success) continue;
    outcome.usd = result.total_cost_usd;
    if (result.structured_output != null) return { ...outcome, answer: result.structured_output };
    const stoppedBy = outcome.stoppedBy ? undefined : earlyStop(result, job);
    if (!stoppedBy) return { ...outcome, failure: { detail: whyNoAnswer(result) } };
    outcome.stoppedBy = stoppedBy;
    job.meter.beginWrapUp();
    gate.limitReplies(wrapUpReplies);
    say(cli, job.wrapUp);
  }
  if (job.signal.aborted) return { stoppedBy: outcome.stoppedBy };
  const detail = `Claude Code ended with no result (${(await cli.stop()).account}).`;
  // Neither its last cost nor a limit accounts for a crash.
  return { failure: { kind: started ? "failed" : "could_not_start", detail } };
}
