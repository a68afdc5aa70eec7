import { type RawPath, readable } from "../git/names.ts";
import type { Omitted } from "../types.ts";

export interface Withheld {
  path: RawPath;
  reason: Omitted["reason"];
}

/** With its "/", or "" at the top. */
function folderOf(path: RawPath): RawPath {
  return path.slice(0, path.slice(0, -1).lastIndexOf("/") + 1);
}

/** Groups by the highest folder that holds no shown file, so a folder is never named if part of it was read. */
export function groupOmitted(withheld: Withheld[], shown: RawPath[]): Omitted[] {
  const partlyRead = new Set([""]);
  for (const path of shown) {
    for (let folder = folderOf(path); !partlyRead.has(folder); folder = folderOf(folder))
      partlyRead.add(folder);
  }
  // Remembered, or many files in one deep folder would each climb all of it.
  const known = new Map<RawPath, RawPath>();
  const groupOf = (path: RawPath): RawPath => {
    const folder = folderOf(path);
    if (partlyRead.has(folder)) return path;
    const group = known.get(folder) ?? groupOf(folder);
    known.set(folder, group);
    return group;
  };
  const groups = new Map<string, Omitted>();
  for (const { path, reason } of withheld) {
    const name = groupOf(path);
    const group = groups.get(reason + name) ?? { path: readable(name), reason, files: 0 };
    group.files++;
    groups.set(reason + name, group);
  }
  return [...groups.values()];
}
