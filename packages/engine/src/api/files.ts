import { readdir } from "node:fs/promises";
import { shorten, showPath } from "../prompt/text.ts";
import { type Entry, findInTree, mostFileBytes, readText, splitLines } from "../tree.ts";

export interface Scope {
  root: string;
  signal: AbortSignal;
}

/** Its message is for the model. */
export class ToolError extends Error {}

const mostOutputBytes = 12_000;
const mostLineCharacters = 1000;
const defaultLines = 120;

/** The first lines that fit in one tool's output. */
export function fitting(lines: readonly string[]): string[] {
  let bytes = 0;
  const over = lines.findIndex((line) => {
    bytes += Buffer.byteLength(line) + 1;
    return bytes > mostOutputBytes;
  });
  return lines.slice(0, over < 0 ? undefined : over);
}

export async function find(root: string, path = "."): Promise<Entry> {
  const entry = await findInTree(root, path);
  if (!entry) throw new ToolError("There is no such path in the repository. Paths start at its root.");
  return entry;
}

// A script with a stray NUL in it is still text, and must not be hidden by that.
export const isBinary = (text: string): boolean => text.slice(0, 8000).split("\0", 16).length === 16;

export async function readRange(
  { path, start = 1, end }: { path: string; start?: number; end?: number },
  { root }: Scope,
): Promise<string> {
  const file = await find(root, path);
  if (!file.isFile) throw new ToolError("That is a folder: use list_files.");
  const text = await readText(file);
  if (isBinary(text)) throw new ToolError("That is a binary file.");
  const lines = splitLines(text);
  const first = Math.max(start, 1);
  const last = Math.min(Math.max(end ?? first + defaultLines - 1, first), first + mostOutputBytes);
  const shown = fitting(
    lines
      .slice(first - 1, last)
      .map((line, index) => `${first + index} ${shorten(line, mostLineCharacters)}`),
  );
  const total =
    file.bytes > mostFileBytes ? `more than ${lines.length}, of which no more can be read` : lines.length;
  if (shown.length === 0) return `[No such lines. The file has ${total}.]`;
  return `${shown.join("\n")}\n[Lines ${first} to ${first + shown.length - 1} of ${total}]`;
}

export async function listFiles({ path }: { path?: string }, { root }: Scope): Promise<string> {
  const folder = await find(root, path);
  if (folder.isFile) throw new ToolError("That is a file: use read_file.");
  const entries = (await readdir(folder.absolute, { withFileTypes: true })).filter(
    ({ name }) => name !== ".git",
  );
  const shown = fitting(
    entries.map((entry) => showPath(entry.name + (entry.isDirectory() ? "/" : ""))).sort(),
  );
  const rest = entries.length - shown.length;
  return [...shown, ...(rest > 0 ? [`[and ${rest} more]`] : [])].join("\n") || "[Empty]";
}
