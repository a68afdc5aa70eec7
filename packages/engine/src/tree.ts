import { createReadStream } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";

export interface Entry {
  /** From the tree's root, which is "". */
  path: string;
  absolute: string;
  isFile: boolean;
  bytes: number;
}

/** The file or folder that an untrusted path names. Undefined if it is missing, or lies outside the tree. */
export async function findInTree(root: string, path: string): Promise<Entry | undefined> {
  try {
    const top = await realpath(root);
    const absolute = await realpath(resolve(top, path));
    const inside = relative(top, absolute);
    const steps = inside.split(sep);
    if (steps[0] === ".." || steps.includes(".git")) return undefined;
    const stats = await stat(absolute);
    if (!stats.isFile() && !stats.isDirectory()) return undefined;
    return { path: inside, absolute, isFile: stats.isFile(), bytes: stats.size };
  } catch {
    return undefined;
  }
}

export const mostFileBytes = 8 * 1024 * 1024;

/** A file's text, up to `mostFileBytes`. */
export async function readText(file: Pick<Entry, "absolute">): Promise<string> {
  return (await buffer(createReadStream(file.absolute, { end: mostFileBytes - 1 }))).toString();
}

export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}
