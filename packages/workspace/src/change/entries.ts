import type { RawPath } from "../git/names.ts";
import type { Git } from "../git/run.ts";

export interface Side {
  path: RawPath;
  mode: string;
  id: string;
}

/** One record of git's raw diff. The two paths differ only for a rename. */
export interface Entry {
  path: RawPath;
  before?: Side;
  after?: Side;
}

export const DIFF_TREE = ["diff-tree", "-r", "-z", "--raw", "--ignore-submodules=none"];

const COLON = 0x3a;

/** Reads the records at the start of `diff-tree -z --raw` output, and says where they end. */
export function parseEntries(output: Buffer): { entries: Entry[]; end: number } {
  const entries: Entry[] = [];
  let end = 0;
  const field = (): string => {
    const start = end;
    end = output.indexOf(0, start) + 1 || output.length;
    return output.toString("latin1", start, end - 1);
  };
  const side = (path: RawPath, mode = "", id = ""): Side | undefined =>
    mode === "000000" ? undefined : { path, mode, id };
  while (output[end] === COLON) {
    const [oldMode, newMode, oldId, newId, status] = field().slice(1).split(" ");
    const oldPath = field();
    const path = status?.startsWith("R") ? field() : oldPath;
    entries.push({ path, before: side(oldPath, oldMode, oldId), after: side(path, newMode, newId) });
  }
  return { entries, end };
}

/** Every path that differs, with no renames. No file's content is read. */
export async function changedEntries(git: Git, from: string, to: string): Promise<Entry[]> {
  return parseEntries((await git([...DIFF_TREE, "--no-renames", from, to])).stdout).entries;
}
