import { explain } from "../failure.ts";
import type { EngineOptions } from "../types.ts";
import { missingFlags } from "./flags.ts";
import { commandFor, type Launcher } from "./launch.ts";
import { type Ending, start } from "./process.ts";
import { findProgram } from "./program.ts";
import { type Scratch, withScratch } from "./scratch.ts";

type ProbeOptions = Pick<EngineOptions, "binary" | "sandbox">;

export interface ClaudeProbe {
  /** Why no run could start, with the cure. Missing if one could. */
  problem?: string;
  /** The program's real path, if it was found. */
  path?: string;
  version?: string;
  missingFlags: string[];
  /** Whether a run would be in the sandbox. */
  sandboxed: boolean;
  /** Why the sandbox was wanted and doesn't work, with the cure. */
  sandboxProblem?: string;
}

type Inspection = Omit<ClaudeProbe, "version"> & { launcher?: Launcher };
type Printed = Ending & { lines: string[] };

const patienceMs = 60_000;

async function print(launcher: Launcher, flag: string, signal?: AbortSignal): Promise<Printed> {
  const timeout = AbortSignal.timeout(patienceMs);
  const command = commandFor(launcher, [flag], launcher.scratch.path);
  const running = start(command, signal ? AbortSignal.any([signal, timeout]) : timeout);
  const lines: string[] = [];
  for await (const line of running.lines) lines.push(line);
  const ending = await running.ended;
  signal?.throwIfAborted();
  return timeout.aborted ? { ok: false, account: "it hung", lines } : { ...ending, lines };
}

/** Starts the CLI as a run would: in the sandbox, if that is wanted and works. */
async function tryOut(
  bare: Launcher,
  wantsSandbox: boolean,
  signal?: AbortSignal,
): Promise<{ launcher: Launcher; help: Printed; sandboxProblem?: string }> {
  const without = async (sandboxProblem?: string): ReturnType<typeof tryOut> => ({
    launcher: bare,
    help: await print(bare, "--help", signal),
    sandboxProblem,
  });
  if (!wantsSandbox) return without();
  const bwrap = await findProgram("bwrap");
  if (!bwrap) return without("bwrap is not on PATH. Install bubblewrap, which needs Linux.");
  const launcher = { ...bare, bwrap: bwrap.path };
  const help = await print(launcher, "--help", signal);
  if (help.ok) return { launcher, help };
  const cure =
    "Allow this user to make user namespaces, and name the CLI itself rather than a wrapper script.";
  return without(`Claude Code doesn't start under bubblewrap (${help.account}). ${cure}`);
}

/** Done before every run, since the CLI can be replaced at any time. */
export async function inspect(
  options: ProbeOptions,
  scratch: Scratch,
  signal?: AbortSignal,
): Promise<Inspection> {
  const { binary = "claude", sandbox = "auto" } = options;
  const program = await findProgram(binary);
  if (!program) {
    const cure =
      "Install Claude Code (npm install -g @anthropic-ai/claude-code), or set engine.binary to its path.";
    return { missingFlags: [], sandboxed: false, problem: `There is no executable "${binary}". ${cure}` };
  }
  const { path } = program;
  const { launcher, help, sandboxProblem } = await tryOut({ program, scratch }, sandbox !== "off", signal);
  if (!help.ok) {
    const problem = `${path} doesn't start (${help.account}). Install Claude Code again.`;
    return { path, missingFlags: [], sandboxed: false, problem };
  }
  const missing = missingFlags(help.lines);
  const found = { path, launcher, missingFlags: missing, sandboxed: !!launcher.bwrap, sandboxProblem };
  if (missing.length > 0) {
    return {
      ...found,
      problem: `${path} lacks the isolation flags ${missing.join(", ")}. Update Claude Code.`,
    };
  }
  if (sandbox === "required" && sandboxProblem) {
    return { ...found, problem: `The sandbox is required, but ${sandboxProblem}` };
  }
  return found;
}

/** Whether the `claude` engine can run here. It needs no credential, spends nothing and never rejects. */
export function probeClaude(options: ProbeOptions = {}, signal?: AbortSignal): Promise<ClaudeProbe> {
  return withScratch(async (scratch): Promise<ClaudeProbe> => {
    const { launcher, ...found } = await inspect(options, scratch, signal);
    const printed = launcher && (await print(launcher, "--version", signal));
    return { ...found, version: printed?.lines[0]?.match(/\d+\.\d+\.\d+/)?.[0] };
  }).catch((error) => ({ missingFlags: [], sandboxed: false, problem: explain(error) }));
}
