import { realpath, writeFile } from "node:fs/promises";
import { apiRoot } from "../endpoint.ts";
import { EngineOptionsError } from "../errors.ts";
import { explain } from "../failure.ts";
import type { Job, RawOutcome, Runner } from "../runner.ts";
import type { EngineOptions } from "../types.ts";
import { converse } from "./conversation.ts";
import { runFlags } from "./flags.ts";
import { openGate } from "./gate.ts";
import { commandFor, type Launcher } from "./launch.ts";
import { inspect } from "./probe.ts";
import { start } from "./process.ts";
import { withScratch } from "./scratch.ts";

function couldNotStart(detail: string | undefined): RawOutcome {
  return { failure: { kind: "could_not_start", detail } };
}

/** The CLI has the model use absolute paths, and those of this machine don't belong in a comment. */
function withRelativePaths(answer: unknown, root: string): unknown {
  const shorten = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replaceAll(`${root}/`, "") : value;
  return answer === undefined ? undefined : JSON.parse(JSON.stringify(answer, shorten));
}

async function runCli(launcher: Launcher, job: Job, options: EngineOptions): Promise<RawOutcome> {
  const { systemPrompt, socket } = launcher.scratch;
  const root = await realpath(job.checkoutPath);
  await writeFile(systemPrompt, job.system);
  const gate = await openGate(socket, options, job.meter);
  try {
    const cli = start(
      commandFor(launcher, runFlags(job, systemPrompt, options.model), root, gate.credential),
      job.signal,
    );
    // Its Read tool asks for absolute paths. Only a glob overrides the checkout's own ignore files: no setting does.
    const user = `${job.user}\n\nThe head's files are in ${root}/\nGrep with \`glob: "*"\`, or ignore files can hide matches.`;
    const outcome = await converse(cli, gate, { ...job, user }).finally(cli.stop);
    return { ...outcome, answer: withRelativePaths(outcome.answer, root) };
  } finally {
    await gate.close();
  }
}

/** Throws an `EngineOptionsError` if the options can't work. */
export function createClaudeRunner(options: EngineOptions): Runner {
  const { apiKey, oauthToken, headers = {}, baseUrl, log } = options;
  apiRoot("anthropic", baseUrl);
  if (!apiKey && !oauthToken && Object.keys(headers).length === 0) {
    throw new EngineOptionsError(
      "The claude engine needs a credential: set ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN.",
    );
  }
  let warnedOf: string | undefined;

  return {
    answerTool: "StructuredOutput",
    // Its tools come to 7.4 KB, and an older model needs 2,000 tokens more to think in.
    overheadBytes: 10_000,
    run: (job) =>
      withScratch(async (scratch) => {
        const { launcher, problem, sandboxProblem } = await inspect(options, scratch, job.signal);
        if (problem || !launcher) return couldNotStart(problem);
        if (sandboxProblem && sandboxProblem !== warnedOf) {
          log?.warn({ reason: sandboxProblem }, "Claude Code runs without its sandbox");
        }
        warnedOf = sandboxProblem;
        return runCli(launcher, job, options);
      }).catch((error) => couldNotStart(explain(error))),
  };
}
