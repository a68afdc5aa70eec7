import { type ChildProcess, execFile, type PromiseWithChild } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";

const root = fileURLToPath(new URL("../../../..", import.meta.url));

/** Runs a TypeScript file as a process of its own, for races and kills. Resolves to what it printed. */
export function runScript(
  script: URL,
  args: string[] = [],
  env: NodeJS.ProcessEnv = {},
): Promise<string> & { child: ChildProcess } {
  const running: PromiseWithChild<{ stdout: string }> = promisify(execFile)(
    process.execPath,
    ["--import", "tsx", fileURLToPath(script), ...args],
    { cwd: root, env: { PATH: process.env.PATH, ...env } },
  );
  onTestFinished(() => void running.child.kill("SIGKILL"));
  return Object.assign(
    running.then(({ stdout }) => stdout),
    { child: running.child },
  );
}
