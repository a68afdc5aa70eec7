import { explain } from "./failure.ts";
import { createMeter } from "./meter/meter.ts";
import { failureOf } from "./outcome.ts";
import { fewestTokens } from "./prompt/text.ts";
import type { Checked } from "./results/schemas.ts";
import type { Job, RawOutcome, Runner } from "./runner.ts";
import { scrub } from "./scrub.ts";
import type { EngineOptions, Outcome, RunOptions } from "./types.ts";

const maxTurns = 30;
const longestTimer = 2 ** 31 - 1;

export interface Work<Value> extends Pick<Job, "system" | "user" | "schema" | "checkoutPath" | "wrapUp"> {
  check(answer: unknown): Checked<Value>;
}

/** Runs a model under a meter and a timeout of its own, and says how that ended. */
export async function runMetered<Value>(
  runner: Runner,
  work: Work<Value>,
  options: EngineOptions,
  { ceiling, signal, beforeRequest }: RunOptions,
): Promise<Outcome<Value>> {
  const { timeoutSeconds = 900, fetch = globalThis.fetch } = options;
  const ending = new AbortController();
  const end = (): void => ending.abort();
  const meter = createMeter({
    ceiling,
    beforeRequest,
    fetch,
    dropsLastReads: runner.dropsLastReads,
    signal: ending.signal,
  });
  if (signal?.aborted) return { status: "aborted", usage: meter.usage() };

  const timer = setTimeout(end, Math.min(timeoutSeconds * 1000, longestTimer));
  signal?.addEventListener("abort", end);
  const raw = await runner
    .run({ ...work, meter, maxTurns, signal: ending.signal })
    .catch((error): RawOutcome => ({ failure: { detail: explain(error) } }));
  clearTimeout(timer);
  signal?.removeEventListener("abort", end);
  const timedOutAfterSeconds = ending.signal.aborted ? timeoutSeconds : undefined;
  // Nothing is sent from here on, so the usage is final.
  end();

  const usage = meter.usage();
  if (raw.usd !== undefined && usage.confidence === "exact") usage.usd ??= raw.usd;
  const counted = meter.firstInput() ?? Infinity;
  // Ollama drops what doesn't fit, and says so only by its count. The model then reviews a diff that it never saw.
  if (counted < fewestTokens(work.system + work.user)) {
    const detail = `The server read only ${counted} tokens of the prompt: give the model a larger context window (in Ollama, OLLAMA_CONTEXT_LENGTH).`;
    return { status: "failed", failure: { kind: "failed", outage: false, detail }, usage };
  }
  const checked = raw.answer === undefined ? undefined : work.check(raw.answer);
  // A result that was paid for is returned even if the abort came with it.
  if (checked && "value" in checked) {
    const result = checked.value;
    return raw.stoppedBy
      ? { status: "stopped_early", reason: raw.stoppedBy, result, usage }
      : { status: "complete", result, usage };
  }
  if (signal?.aborted || meter.refusal() === "revoked") return { status: "aborted", usage };

  const failure = failureOf({
    raw: checked ? { ...raw, failure: { detail: `The result is invalid: ${checked.problem}.` } } : raw,
    fault: meter.fault(),
    refusal: meter.refusal(),
    hadReplies: usage.budgetTokens > 0 && usage.confidence !== "unknown",
    timedOutAfterSeconds,
  });
  return { status: "failed", failure: { ...failure, detail: scrub(failure.detail, options) }, usage };
}
