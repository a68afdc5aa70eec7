import { type RawPath, readable } from "../git/names.ts";
import type { Omitted } from "../types.ts";

export interface Withheld {
  path: RawPath;
  reason: Omitted["reason"];
}

function* foldersOf(path: RawPath): Generator<RawPath> {
  for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1))
    yield path.slice(0, slash + 1);
}

/** Groups by the highest folder that holds no shown file, so a folder is never named if part of it was read. */
export function groupOmitted(withheld: Withheld[], shown: RawPath[]): Omitted[] {
  const partlyRead = new Set(shown.flatMap((path) => [...foldersOf(path)]));
  const groupOf = (path: RawPath): RawPath => {
    for (const folder of foldersOf(path)) if (!partlyRead.has(folder)) return folder;
    return path;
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
