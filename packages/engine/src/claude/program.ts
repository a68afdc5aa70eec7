import { createReadStream } from "node:fs";
import { realpath } from "node:fs/promises";
import { delimiter, isAbsolute } from "node:path";
import { text } from "node:stream/consumers";

export interface Program {
  /** Where it really is, behind any links. */
  path: string;
  /** What starts it. */
  argv: [string, ...string[]];
  /** What a sandbox must show for it to run. */
  files: string[];
}

/** `PATH` without its relative entries, which would find programs in a stranger's checkout. */
export function searchPath(): string {
  const folders = process.env.PATH?.split(delimiter).filter((folder) => isAbsolute(folder)) ?? [];
  return folders.join(delimiter) || "/usr/bin:/bin";
}

/** Takes a path, or a bare name to look for on `PATH`. */
export async function findProgram(name: string): Promise<Program | undefined> {
  // Loaded late, as every engine imports this file and only one needs it.
  const { which } = await import("zx/core");
  const found = await which(name, { path: searchPath(), nothrow: true });
  if (!found) return undefined;
  const path = await realpath(found);
  const opening = await text(createReadStream(path, { end: 127 }));
  if (!/^#!.*\bnode\b/.test(opening)) return { path, argv: [path], files: [path] };
  // A script from npm needs the rest of its package. Any other folder could be someone's home.
  const [own = path] = /^.*\/node_modules\/(@[^/]+\/)?[^/]+(?=\/)/.exec(path) ?? [];
  return { path, argv: [process.execPath, path], files: [process.execPath, own] };
}
