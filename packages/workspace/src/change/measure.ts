import { enforceCaps, type Limits } from "../caps.ts";
import { WorkspaceError } from "../errors.ts";
import { UNSAFE_CONTENT } from "../git/failures.ts";
import type { Git } from "../git/run.ts";
import type { ChangedFile, Counted, Omitted } from "../types.ts";
import { changedEntries, DIFF_TREE, type Entry, parseEntries } from "./entries.ts";
import type { Filter } from "./exclusions.ts";
import { withNarrowTrees } from "./narrow.ts";
import { groupOmitted } from "./omitted.ts";
import { parsePatch } from "./patch.ts";
import { type Selection, select } from "./select.ts";

export interface Change {
  diff: string;
  files: ChangedFile[];
  counted: Counted;
  omitted: Omitted[];
}

export interface Rules {
  filter: Filter;
  limits: Limits;
  scratch: string;
}

/** A change that is over its caps is still counted up to here, so that the refusal has exact numbers. */
const COUNTED_BYTES = 4_000_000;
const COUNTED_FILES = 5000;
const RAW_RECORD_BYTES = 160;

const PATCH = [...DIFF_TREE, "--patch", "--find-renames", "--text", "--no-ext-diff", "--no-textconv"];

function sidesIn(entries: Entry[]): number {
  return entries.reduce((sum, { before, after }) => sum + (before ? 1 : 0) + (after ? 1 : 0), 0);
}

async function readPatch(
  git: Git,
  from: string,
  to: string,
  selection: Selection,
  rules: Rules,
): Promise<[Entry[], Buffer]> {
  const { shown, isWhole, atLeast } = selection;
  const { limits, scratch } = rules;
  if (shown.length === 0) return [[], Buffer.alloc(0)];
  const countedBytes = Math.max(limits.maxDiffBytes, COUNTED_BYTES);
  // Before git loads a huge file to diff it.
  if (atLeast.bytes > countedBytes || atLeast.files > COUNTED_FILES)
    enforceCaps(atLeast, limits, { exact: false });

  const maxBytes = shown.reduce((sum, { path }) => sum + path.length + RAW_RECORD_BYTES, countedBytes);
  const diff = (run: Git, ...trees: string[]): ReturnType<Git> => run([...PATCH, ...trees], { maxBytes });
  const { stdout, cut } = await (isWhole ? diff(git, from, to) : withNarrowTrees(git, scratch, shown, diff));
  if (cut) enforceCaps({ ...atLeast, bytes: countedBytes + 1 }, limits, { exact: false });

  const { entries, end } = parseEntries(stdout);
  // An index drops a path that git finds unsafe, with no more than a note.
  if (sidesIn(entries) !== sidesIn(shown)) throw new WorkspaceError("unsafe_content", `${UNSAFE_CONTENT}.`);
  return [entries, stdout.subarray(end + 1)];
}

/** The diff to `head` from each of `starts`, of which there is nearly always one. Throws if it is over a cap. */
export async function measure(git: Git, starts: string[], head: string, rules: Rules): Promise<Change> {
  const parts = [];
  for (const start of starts) {
    const selection = await select(git, await changedEntries(git, start, head), rules.filter);
    const [entries, patch] = await readPatch(git, start, head, selection, rules);
    const diff = patch.toString();
    parts.push({ ...selection, diff, bytes: patch.length, files: parsePatch(entries, diff) });
  }
  const files = parts.flatMap((part) => part.files);
  const counted = {
    files: files.length,
    lines: files.reduce((sum, { additions, deletions }) => sum + additions + deletions, 0),
    bytes: parts.reduce((sum, { bytes }) => sum + bytes, 0),
  };
  enforceCaps(counted, rules.limits, { exact: true });
  const withheld = new Map(parts.flatMap((part) => part.withheld).map((item) => [item.path, item]));
  const shownPaths = parts.flatMap(({ shown }) => shown.map(({ path }) => path));
  return {
    diff: parts.map(({ diff }) => diff).join(""),
    files,
    counted,
    omitted: groupOmitted([...withheld.values()], shownPaths),
  };
}
