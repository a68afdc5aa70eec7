import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

export interface Command {
  argv: [string, ...string[]];
  cwd: string;
  env: Record<string, string>;
}

export interface Ending {
  ok: boolean;
  /** How it ended and what it last wrote to stderr, fit for a log. */
  account: string;
}

export interface Running {
  /** Of stdout. They end when the process does. */
  lines: AsyncIterable<string>;
  write(line: string): void;
  /** Resolves when nothing of its process group is left. */
  stop(): Promise<Ending>;
  ended: Promise<Ending>;
}

const graceMs = 2000;
const keptCharacters = 4000;

/** Nobody knows what a program prints, so every word long enough to be a secret goes, but for paths and flags. */
export function redact(text: string): string {
  const hidden = text.replace(/[\w+/=.-]{16,}/g, (word) =>
    /^(\/[\w.-]+\/|--[a-z-]+$)/.test(word) ? word : "[hidden]",
  );
  return hidden.replace(/\s+/g, " ").trim().slice(-500);
}

function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (pid) process.kill(-pid, signal);
  } catch {
    // The group is gone already.
  }
}

/** Kills the group if this process dies without doing so: the pipe then closes, and `read` returns. */
function startWatchdog({ pid }: ChildProcess): ChildProcess | undefined {
  if (!pid) return undefined;
  const script = `read -r _; kill -s KILL -- -${pid}`;
  return spawn("/bin/sh", ["-c", script], { env: {}, detached: true, stdio: ["pipe", "ignore", "ignore"] });
}

function closing(child: ChildProcess | undefined): Promise<Error | undefined> {
  return new Promise((resolve) => {
    if (child) child.on("error", resolve).on("close", () => resolve(undefined));
    else resolve(undefined);
  });
}

/** Starts a process group, which ends with its leader, with the signal, or with this process. */
export function start({ argv: [file, ...args], cwd, env }: Command, signal: AbortSignal): Running {
  signal.throwIfAborted();
  const child = spawn(file, args, { cwd, env, detached: true });
  const watchdog = startWatchdog(child);
  const [closed, watchdogClosed] = [closing(child), closing(watchdog)];
  const reader = createInterface({ input: child.stdout });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (chunk) => {
    stderr = (stderr + chunk).slice(-keptCharacters);
  });
  // A process that doesn't read is told by how it ends.
  child.stdin.on("error", () => {});

  let askToStop = (): void => {};
  const due = new Promise<void>((resolve) => {
    askToStop = () => resolve();
  });
  child.on("exit", askToStop).on("error", askToStop);
  signal.addEventListener("abort", askToStop);

  const ended = due.then(async (): Promise<Ending> => {
    signal.removeEventListener("abort", askToStop);
    for (const name of ["SIGTERM", "SIGKILL"] as const) {
      signalGroup(child, name);
      await Promise.race([closed, setTimeout(graceMs, undefined, { ref: false })]);
    }
    // A process that left the group may still hold the pipes.
    reader.close();
    for (const pipe of child.stdio) pipe?.destroy();
    watchdog?.kill("SIGKILL");
    const [error] = await Promise.all([closed, watchdogClosed]);
    const how = error?.message ?? child.signalCode ?? `status ${child.exitCode}`;
    return { ok: child.exitCode === 0, account: [how, redact(stderr)].filter(Boolean).join(": ") };
  });

  return {
    lines: reader[Symbol.asyncIterator](),
    write: (line) => void child.stdin.write(`${line}\n`),
    stop() {
      askToStop();
      return ended;
    },
    ended,
  };
}
