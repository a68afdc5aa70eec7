import { type ChildProcess, spawn } from "node:child_process";
import { $, type Options, quote } from "zx/core";
import type { Variables } from "./environment.ts";
import type { Reaper } from "./reaper.ts";

const GRACE_MS = 2000;
const MAX_STDERR_CHARACTERS = 20_000;

/** What ties each git to this process. */
export interface Leash {
  reaper: Reaper;
  /** Inherited, so the slot stays locked for as long as any git lives. */
  lockDescriptor(): number;
}

interface Job {
  args: readonly string[];
  env: Variables;
  input: string | Buffer | undefined;
  onData(chunk: Buffer): void;
}

export interface Ending {
  code: number | null;
  stderr: string;
  /** Set if git could not be started. */
  error: unknown;
}

function signalGroup(group: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-group, signal);
  } catch {
    // The group has ended already.
  }
}

/** zx's own store keeps everything, and decodes each chunk by itself. */
function sink(push: (chunk: Buffer) => void): NonNullable<Options["store"]>["stdout"] {
  return { push, length: 0, [Symbol.iterator]: () => [].values() } as never;
}

export function startGit(
  leash: Leash,
  { args, env, input, onData }: Job,
): { ended: Promise<Ending>; stop(): void } {
  let child: ChildProcess | undefined;
  let stderr = "";
  let escalation: NodeJS.Timeout | undefined;

  // zx would hand its command line to bash, which reads ~/.bashrc even in an empty environment.
  const withoutShell = (): ChildProcess => {
    const stdin = input === undefined ? "ignore" : "pipe";
    child = spawn("git", args, {
      env,
      cwd: "/",
      detached: true,
      stdio: [stdin, "pipe", "pipe", leash.lockDescriptor()],
    });
    // A git that fails stops reading; its exit status says why.
    child.stdin?.on("error", () => {}).end(input);
    if (child.pid) leash.reaper.watch(child.pid);
    return child;
  };
  const keepTail = (chunk: Buffer): void => {
    stderr = (stderr + chunk).slice(-MAX_STDERR_CHARACTERS);
  };
  const running = $({
    spawn: withoutShell as typeof spawn,
    store: { stdout: sink(onData), stderr: sink(keepTail), stdall: sink(() => {}) },
    nothrow: true,
    log: () => {},
    // zx takes its defaults for these from ZX_* variables.
    shell: true,
    quote,
    timeout: 0,
    preferLocal: false,
  })`git`;

  const ended = Promise.resolve(running).then(({ exitCode, cause }): Ending => {
    clearTimeout(escalation);
    if (child?.pid && escalation) signalGroup(child.pid, "SIGKILL");
    if (child?.pid) leash.reaper.forget(child.pid);
    return { code: exitCode, stderr, error: cause };
  });

  const stop = (): void => {
    const group = child?.pid;
    if (!group || escalation) return;
    // SIGTERM first, so that git can remove its locks.
    signalGroup(group, "SIGTERM");
    escalation = setTimeout(() => signalGroup(group, "SIGKILL"), GRACE_MS);
  };
  return { ended, stop };
}
