import { execFile } from "node:child_process";
import { devNull } from "node:os";
import { promisify } from "node:util";

export interface GitOptions {
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
}

let lastSecond = 0;

/** A later second on each call, so that commits of the same content still differ. */
export function nextDate(): string {
  lastSecond = Math.max(lastSecond + 1, Math.floor(Date.now() / 1000));
  return `${lastSecond} +0000`;
}

/** An environment in which nothing of this machine's git configuration applies. */
export function gitEnv(): NodeJS.ProcessEnv {
  const date = nextDate();
  const settings = Object.entries({
    "core.attributesFile": devNull,
    "core.excludesFile": devNull,
    // Background maintenance would outlive the test and race with its clean-up.
    "gc.auto": "0",
    "maintenance.auto": "false",
  });
  return {
    PATH: process.env.PATH,
    HOME: devNull,
    LC_ALL: "C",
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_EDITOR: "true",
    GIT_AUTHOR_NAME: "contributor",
    GIT_AUTHOR_EMAIL: "contributor@example.com",
    GIT_AUTHOR_DATE: date,
    GIT_COMMITTER_NAME: "contributor",
    GIT_COMMITTER_EMAIL: "contributor@example.com",
    GIT_COMMITTER_DATE: date,
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
  };
}

/** Resolves to git's exact output, and rejects with its stderr. */
export async function runGitBytes(cwd: string, args: string[], options: GitOptions = {}): Promise<Buffer> {
  const env = { ...gitEnv(), ...options.env };
  const running = promisify(execFile)("git", args, { cwd, env, encoding: "buffer", maxBuffer: 2 ** 30 });
  // A git that stops reading says why through its exit status.
  running.child.stdin?.on("error", () => {}).end(options.input);
  return (await running).stdout;
}

/** Resolves to git's output without the last newline. */
export async function runGit(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await runGitBytes(cwd, args, options)).toString().replace(/\n$/, "");
}
