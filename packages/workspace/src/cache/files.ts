import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";

export const DAY_MS = 86_400_000;

export function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 2 });
}

function ifMissing<T>(value: T): (error: NodeJS.ErrnoException) => T {
  return (error) => {
    if (error.code === "ENOENT" || error.code === "ENOTDIR") return value;
    throw error;
  };
}

export function namesIn(dir: string, options: { recursive?: boolean } = {}): Promise<string[]> {
  return readdir(dir, options).catch(ifMissing([]));
}

/** 0 if there is no such file. */
export function modifiedAt(path: string): Promise<number> {
  return stat(path).then(({ mtimeMs }) => mtimeMs, ifMissing(0));
}

/** Any text as a name that is safe for a file and for a ref. */
export function digest(value: string): string {
  return createHash("sha256").update(value).digest("hex").slice(0, 24);
}

export async function newFolder(parent: string): Promise<string> {
  await mkdir(parent, { recursive: true, mode: 0o700 });
  return mkdtemp(`${parent}/`);
}

export async function withFolder<T>(parent: string, work: (dir: string) => Promise<T>): Promise<T> {
  const dir = await newFolder(parent);
  try {
    return await work(dir);
  } finally {
    await remove(dir);
  }
}

export async function pathsIn(dir: string): Promise<string[]> {
  return (await namesIn(dir)).map((name) => join(dir, name));
}
