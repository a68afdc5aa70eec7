import * as v from "valibot";
import type { Check } from "./check.ts";

const trigger = "pull_request_target";
const headRef = /pull_request\.(head\.(sha|ref)|merge_commit_sha)|github\.head_ref|refs\/pull\//;
const cliCheckout = /\bgh pr checkout\b/;

const text = v.fallback(v.optional(v.string(), ""), "");
const stepSchema = v.object({ if: text, uses: text, run: text, with: v.nullish(v.object({ ref: text })) });
const workflowSchema = v.object({
  on: v.union([v.string(), v.array(v.string()), v.record(v.string(), v.unknown())]),
  jobs: v.record(v.string(), v.object({ if: text, steps: v.optional(v.array(stepSchema), []) })),
});

/** Whether a condition keeps a fork's code out: it asks for another event, or for a branch of this repository. */
function isGuarded(condition: string): boolean {
  const guard =
    /event_name\s*(==\s*'(?!pull_request_target')|!=\s*'pull_request_target')|head\.repo\.full_name\s*==\s*github\.repository\b/;
  return guard.test(condition) && !condition.includes("||");
}

function checksOutHead({
  if: condition,
  uses,
  run,
  with: inputs,
}: v.InferOutput<typeof stepSchema>): boolean {
  const byAction = /^actions\/checkout@/i.test(uses) && headRef.test(inputs?.ref ?? "");
  return (byAction || cliCheckout.test(run)) && !isGuarded(condition);
}

// Resolving aliases takes time with the square of their number, and so would quoting each error's line.
const longestWorkflow = 128 * 1024;

async function readWorkflow(source: string): Promise<v.InferOutput<typeof workflowSchema> | undefined> {
  if (source.length > longestWorkflow) return undefined;
  // Bundled, a CommonJS module has only its default export.
  const { parse } = (await import("yaml")).default;
  try {
    return v.parse(
      workflowSchema,
      parse(source, { logLevel: "error", uniqueKeys: false, prettyErrors: false }),
    );
  } catch {
    // GitHub wouldn't run it either.
    return undefined;
  }
}

export const privilegedCheckouts: Check = async (file) => {
  if (!/^\.github\/workflows\/[^/]+\.ya?ml$/.test(file.path)) return [];
  const code = file.added.filter(({ text }) => !text.trimStart().startsWith("#"));
  const cause =
    code.find(({ text }) => (/\bref\b["']?:/.test(text) && headRef.test(text)) || cliCheckout.test(text)) ??
    code.find(({ text }) => text.includes(trigger) || headRef.test(text));
  const workflow = cause && (await readWorkflow(await file.readHead()));
  if (!workflow) return [];
  const { on, jobs } = workflow;
  const events = typeof on === "string" || Array.isArray(on) ? [on].flat() : Object.keys(on);
  const exposed = Object.values(jobs).some((job) => !isGuarded(job.if) && job.steps.some(checksOutHead));
  if (!events.includes(trigger) || !exposed) return [];
  return [
    {
      cause: "",
      severity: "major",
      line: cause.line,
      title: "A privileged workflow checks out the pull request's code",
      body: `${file.name} runs on \`${trigger}\`, with the repository's secrets and token, and checks out the pull request's head. If any later step builds, installs or tests it, whoever opens a pull request can take those secrets. Use \`pull_request\`, or don't check out the head in this workflow.`,
    },
  ];
};
