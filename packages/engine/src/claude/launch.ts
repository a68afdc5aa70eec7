import type { Command } from "./process.ts";
import { type Program, searchPath } from "./program.ts";
import type { Scratch } from "./scratch.ts";

export interface Launcher {
  program: Program;
  /** Bubblewrap's path. Without it there is no sandbox. */
  bwrap?: string;
  scratch: Scratch;
}

const systemLibraries = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"];

const switchedOn = [
  "DISABLE_AUTOUPDATER",
  "DISABLE_TELEMETRY",
  "DISABLE_ERROR_REPORTING",
  "DISABLE_AUTO_COMPACT",
  "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
  "CLAUDE_CODE_DISABLE_ATTACHMENTS",
  "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK",
  "CLAUDE_CODE_NO_MODEL_FALLBACK",
  // A kilobyte about this machine, and advice on a shell that the model doesn't have.
  "CLAUDE_CODE_DISABLE_ENVIRONMENT_INFO",
  // The short descriptions of its tools, for older models too.
  "CLAUDE_CODE_SIMPLE_SYSTEM_PROMPT",
];

function environment({ home, socket }: Scratch): Record<string, string> {
  return {
    PATH: searchPath(),
    HOME: home,
    TMPDIR: home,
    // The CLI runs git if a repository lies above the checkout, whose own files can then pose as one.
    GIT_DIR: "/dev/null",
    ANTHROPIC_UNIX_SOCKET: socket,
    // Nothing listens on port 0, so a CLI that ignored the socket would reach no one.
    ANTHROPIC_BASE_URL: "http://127.0.0.1:0",
    // By default it retries for three minutes.
    CLAUDE_CODE_MAX_RETRIES: "2",
    CLAUDE_CODE_MAX_OUTPUT_TOKENS: "16000",
    CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS: "8000",
    ...Object.fromEntries(switchedOn.map((name) => [name, "1"])),
  };
}

function sandboxArguments({ program, scratch }: Launcher, cwd: string): string[] {
  return [
    ...["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"],
    // The CLI starts its search tool through /proc/self/exe.
    ...["--proc", "/proc", "--dev", "/dev"],
    ...systemLibraries.flatMap((path) => ["--ro-bind-try", path, path]),
    ...[...program.files, scratch.path, cwd].flatMap((path) => ["--ro-bind", path, path]),
    ...["--tmpfs", scratch.home, "--chdir", cwd, "--"],
  ];
}

/** The credential goes in the environment, since every user of a machine can read a command line. */
export function commandFor(
  launcher: Launcher,
  args: string[],
  cwd: string,
  credential: Record<string, string> = {},
): Command {
  const { program, bwrap, scratch } = launcher;
  const cli: Command["argv"] = [...program.argv, ...args];
  return {
    argv: bwrap ? [bwrap, ...sandboxArguments(launcher, cwd), ...cli] : cli,
    cwd,
    env: { ...environment(scratch), ...credential },
  };
}
