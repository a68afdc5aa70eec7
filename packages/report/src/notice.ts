import type { EngineFailure, Notice, Sanitise, Task } from "./documents.ts";
import type { Fields } from "./fields.ts";
import { fit } from "./fit.ts";
import { askAgain, command, lengthNote } from "./frame.ts";
import { blocks } from "./text.ts";

const mostNumbers = 20;

const nouns: Record<Task, string> = { review: "review", describe: "description", ask: "answer" };

const failures: Record<EngineFailure, string> = {
  failed: "failed",
  timed_out: "ran out of time",
  out_of_tokens: "ran out of tokens",
  could_not_start: "could not be started",
};

const commands = {
  review: "reviews what changed since the last review; any words after it say what to look at",
  "review full": "reviews the whole pull request",
  describe: "describes the pull request",
  "ask <question>": "answers from the code",
  "dismiss 3 5 <reason>": "closes findings 3 and 5 for good",
  help: "shows this list",
};

function help(handle: string): string {
  const lines = Object.entries(commands).map(([words, effect]) => `- ${command(handle, words)} ${effect}.`);
  return blocks("Write one of these in a comment:", lines.join("\n"));
}

function unknownFindings(numbers: readonly number[], handle: string): string {
  const listed = numbers.slice(0, mostNumbers).join(", ") + (numbers.length > mostNumbers ? ", …" : "");
  const problem = listed
    ? `This pull request has no open finding numbered ${listed}.`
    : "No finding was named.";
  return `${problem} Take the numbers from the latest review, and comment ${command(handle, "dismiss <numbers> <reason>")}.`;
}

function write(notice: Notice, fields: Fields): string {
  const { handle } = notice;
  if (notice.kind === "help") return help(handle);
  if (notice.kind === "unknown_findings") return unknownFindings(notice.numbers, handle);
  if (notice.kind === "needs_model") {
    return `\`describe\` and \`ask\` need a model, and only the built-in checks are set up here. To run those, ${askAgain(handle, "review")}.`;
  }
  const { task = "review" } = notice;
  if (notice.kind === "queued")
    return `The ${nouns[task]} is queued. It will start by itself, so there is no need to ask again.`;
  const retry = `To try again, ${askAgain(handle, task)}.`;
  if (notice.kind === "refused")
    return `**No ${nouns[task]} was written.** ${fields.line(notice.reason)} ${retry}`;
  const status = Number.isInteger(notice.status) ? ` (API status ${notice.status})` : "";
  return `**The ${nouns[task]} ${failures[notice.failure]}${status}.** ${retry}`;
}

export function renderNotice(notice: Notice, sanitise: Sanitise): string {
  return fit(notice, sanitise, { write: (fields) => blocks(write(notice, fields), lengthNote(fields)) }).body;
}
