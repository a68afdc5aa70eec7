import { setMaxListeners } from "node:events";
import { WorkspaceError } from "../errors.ts";
import { configVariables, type Variables } from "./environment.ts";
import { failureOf } from "./failures.ts";
import { type Leash, startGit } from "./process.ts";

export interface RunOptions {
  env?: Variables;
  config?: Variables;
  input?: string | Buffer;
  signal?: AbortSignal;
  /** Exit statuses besides 0 that are answers, not failures. */
  accept?: readonly number[];
  /** Takes the output instead of `stdout`. What it throws ends git, and is rethrown. */
  onData?: (chunk: Buffer) => void;
  /** git is ended once it has written more than this. */
  maxBytes?: number;
}

interface Output {
  code: number;
  stdout: Buffer;
  /** Whether `maxBytes` was passed. */
  cut: boolean;
}

export type Git = (args: readonly string[], options?: RunOptions) => Promise<Output>;

interface Timeouts {
  fetchMs: number;
  commandMs: number;
}

export function createGit(leash: Leash, environment: Variables, timeouts: Timeouts): Git {
  return async (args, { env, config, input, signal, accept = [], onData, maxBytes = Infinity } = {}) => {
    signal?.throwIfAborted();
    const command = args[args[0] === "-C" ? 2 : 0] ?? "";
    const chunks: Buffer[] = [];
    let bytes = 0;
    let halted: { reason: unknown } | undefined;

    const halt = (reason: unknown): void => {
      halted ??= { reason };
      git.stop();
    };
    const take = (chunk: Buffer): void => {
      if (halted || bytes > maxBytes) return;
      bytes += chunk.length;
      if (bytes > maxBytes) git.stop();
      try {
        if (onData) onData(chunk);
        else chunks.push(chunk);
      } catch (error) {
        halt(error);
      }
    };
    const git = startGit(leash, {
      args,
      env: { ...environment, ...configVariables(config), ...env },
      input,
      onData: take,
    });

    const limitMs = command === "fetch" || command === "gc" ? timeouts.fetchMs : timeouts.commandMs;
    const timer = setTimeout(
      () =>
        halt(new WorkspaceError("timeout", `git ${command} was stopped after ${limitMs / 1000} seconds.`)),
      limitMs,
    );
    const onAbort = (): void => halt(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    const ending = await git.ended;
    clearTimeout(timer);
    signal?.removeEventListener("abort", onAbort);

    if (halted) throw halted.reason;
    const cut = bytes > maxBytes;
    const code = cut ? 0 : (ending.code ?? -1);
    if (ending.error || (code !== 0 && !accept.includes(code))) throw failureOf(command, ending);
    return { code, stdout: Buffer.concat(chunks), cut };
  };
}

export function withEnv(git: Git, env: Variables): Git {
  return (args, options) => git(args, { ...options, env: { ...env, ...options?.env } });
}

export async function text(output: Promise<Output>): Promise<string> {
  return (await output).stdout.toString().replace(/\n$/, "");
}

/** Any of the signals ends the gits that `work` starts, and none of them outlives it, even when a sibling fails. */
export async function scoped<T>(
  git: Git,
  signals: readonly (AbortSignal | undefined)[],
  work: (git: Git, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  for (const signal of signals) signal?.throwIfAborted();
  const scope = new AbortController();
  setMaxListeners(0, scope.signal);
  // AbortSignal.any would leak on Node 20, since some of these live as long as the process.
  const onAbort = (event: Event): void => scope.abort((event.target as AbortSignal).reason);
  for (const signal of signals) signal?.addEventListener("abort", onAbort);
  const started: Promise<unknown>[] = [];
  const tracked: Git = (args, options) => {
    const running = git(args, { ...options, signal: options?.signal ?? scope.signal });
    started.push(running);
    return running;
  };
  try {
    return await work(tracked, scope.signal);
  } finally {
    for (const signal of signals) signal?.removeEventListener("abort", onAbort);
    scope.abort();
    await Promise.allSettled(started);
  }
}
