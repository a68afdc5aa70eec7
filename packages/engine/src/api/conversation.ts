import type { ModelMessage } from "ai";
import { explain } from "../failure.ts";
import type { Job, RawOutcome } from "../runner.ts";
import type { EarlyStop } from "../types.ts";
import type { Ask, Turn } from "./model.ts";
import { answerTool } from "./runner.ts";
import { runReadingTools, type ToolCall } from "./tools.ts";

const mostCorrections = 3;
const mostCutReplies = 2;

/** What to tell a model that ended its turn with neither a valid result nor a wish to read. */
function correctionOf({ calls, truncated }: Turn, job: Job): string | undefined {
  const submitted = calls.findLast(({ toolName }) => toolName === answerTool);
  if (!submitted && calls.length > 0) return undefined;
  if (truncated) return `Your reply was cut off at the output limit. Call \`${answerTool}\`, more briefly.`;
  // JSON in prose is never taken for the result: it may be a quotation of the pull request.
  if (!submitted) return `No result was given. Prose is not read: call \`${answerTool}\`.`;
  const checked = job.check(submitted.input);
  const problem = "problem" in checked ? checked.problem : "";
  return `The result is invalid: ${problem}. Call \`${answerTool}\` again, with all of it.`;
}

function replyTo(calls: ToolCall[], read: Map<ToolCall, string>, correction = ""): ModelMessage {
  if (calls.length === 0) return { role: "user", content: correction };
  const content = calls.map((call) => ({
    type: "tool-result" as const,
    toolCallId: call.toolCallId,
    toolName: call.toolName,
    output: {
      type: "text" as const,
      value: call.toolName === answerTool ? correction : (read.get(call) ?? "Not run."),
    },
  }));
  return { role: "tool", content };
}

/** The SDK tries again after a refusal or a lost connection, but not after a reply that broke off. */
function retryingCuts(ask: Ask, { meter, signal }: Job): Ask {
  let cuts = 0;
  const attempt: Ask = (messages) =>
    ask(messages).catch((error) => {
      const fault = meter.fault();
      const wasCut = fault && fault.status === undefined && error?.name !== "AI_RetryError";
      if (!wasCut || signal.aborted || meter.refusal() || ++cuts > mostCutReplies) throw error;
      return attempt(messages);
    });
  return attempt;
}

/** The tool loop: reads what the model asks for until it gives a valid result, or must wrap up. */
export async function converse(job: Job, askOnce: Ask): Promise<RawOutcome> {
  const ask = retryingCuts(askOnce, job);
  const history: ModelMessage[] = [{ role: "user", content: job.user }];
  let previous: { calls: ToolCall[]; correction?: string } | undefined;
  let stoppedBy: EarlyStop | undefined;
  let corrections = 0;

  // What was read last hasn't been sent yet, and is left out so that the wrap-up fits.
  function wrapUp(reason: EarlyStop, { calls, correction }: NonNullable<typeof previous>): void {
    stoppedBy = reason;
    job.meter.beginWrapUp();
    history.splice(-1, 1, replyTo(calls, new Map(), correction), { role: "user", content: job.wrapUp });
  }

  for (let turns = 0; ; turns++) {
    if (turns === job.maxTurns && previous && !stoppedBy) wrapUp("turn_limit", previous);
    let turn: Turn;
    try {
      turn = await ask(history);
    } catch (error) {
      if (stoppedBy || !previous || job.meter.refusal() !== "ceiling") {
        return { stoppedBy, failure: { detail: explain(error) } };
      }
      wrapUp("ceiling", previous);
      continue;
    }

    const { calls } = turn;
    const result = calls.findLast(
      ({ toolName, input }) => toolName === answerTool && "value" in job.check(input),
    );
    if (result) return { answer: result.input, stoppedBy };
    const correction = correctionOf(turn, job);
    if (correction ? ++corrections > mostCorrections : stoppedBy) {
      return {
        stoppedBy,
        failure: { detail: `The model gave no valid result. It was last told: ${correction}` },
      };
    }
    const reads = stoppedBy ? [] : calls.filter(({ toolName }) => toolName !== answerTool);
    const read = await runReadingTools(reads, { root: job.checkoutPath, signal: job.signal });
    history.push(...turn.said, replyTo(calls, read, correction));
    previous = { calls, correction };
  }
}
