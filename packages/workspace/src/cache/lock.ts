import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, constants, existsSync, openSync, readdirSync, rmSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { diskFull, WorkspaceError } from "../errors.ts";

/**
 * Node has no flock, and a process id means nothing across containers. So a holder keeps named pipes open, and the
 * kernel tells others whether anyone still does: `owner` is the process's own, `gits` is inherited by its children.
 */
export interface Lock {
  gitsDescriptor: number;
  /** False once someone has deleted the cache. */
  isIntact(): boolean;
  release(): void;
}

const ORPHAN_PATIENCE_MS = 3000;

function isOpen(pipe: string): boolean {
  try {
    closeSync(openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK));
    return true;
  } catch (error) {
    if (["ENXIO", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}

function pipesIn(dir: string): string[] {
  return readdirSync(dir).map((name) => join(dir, name));
}

/** A dead holder's gits are being killed, which is worth a short wait. */
async function becomesFree(dir: string): Promise<boolean> {
  for (let waited = 0; waited < ORPHAN_PATIENCE_MS; waited += 20) {
    const open = pipesIn(dir).filter(isOpen);
    if (open.length === 0) return true;
    if (open.some((pipe) => pipe.endsWith(".owner"))) return false;
    await sleep(20);
  }
  return false;
}

async function makePipes(pipes: string[], path: string): Promise<void> {
  try {
    await promisify(execFile)("mkfifo", pipes, { env: { PATH: `${path}:/usr/bin:/bin`, LC_ALL: "C" } });
  } catch (cause) {
    const reason = (cause as { stderr?: string }).stderr?.split("\n")[0] || String(cause);
    if (reason.endsWith("No space left on device")) throw diskFull(cause);
    const sentence = `The git cache can't be locked (${reason}); put it on a local file system that has named pipes.`;
    throw new WorkspaceError("cache_unusable", sentence, { cause });
  }
}

/** Each contender shows itself before it looks for others, so two can both lose, but never both win. */
function contend(dir: string, own: string[]): Lock | undefined {
  const descriptors: number[] = [];
  const release = (): void => {
    for (const pipe of own) rmSync(pipe, { force: true });
    for (const descriptor of descriptors.splice(0)) closeSync(descriptor);
  };
  try {
    for (const pipe of own) descriptors.push(openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK));
  } catch (error) {
    release();
    // The winner took these pipes for a dead holder's.
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
  const others = pipesIn(dir).filter((pipe) => !own.includes(pipe));
  if (others.some(isOpen)) return void release();
  for (const pipe of others) rmSync(pipe, { force: true });
  return { gitsDescriptor: descriptors[1] as number, isIntact: () => own.every(existsSync), release };
}

/** Held while this process lives, even stopped, and no longer. `path` is where to find `mkfifo`. */
export async function tryLock(dir: string, path: string): Promise<Lock | undefined> {
  await mkdir(dir, { recursive: true, mode: 0o700 });
  while (await becomesFree(dir)) {
    const name = join(dir, randomUUID());
    const own = [`${name}.owner`, `${name}.gits`];
    await makePipes(own, path);
    const lock = contend(dir, own);
    if (lock) return lock;
    await sleep(Math.random() * 50);
  }
  return undefined;
}
