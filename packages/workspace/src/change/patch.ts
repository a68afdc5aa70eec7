import { WorkspaceError } from "../errors.ts";
import { readable } from "../git/names.ts";
import type { ChangedFile, Hunk } from "../types.ts";
import type { Entry } from "./entries.ts";

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@ ?(.*)$/s;

/** The hunks under each "diff --git" line. A file's own lines can't pose as one, since each has a prefix. */
function parseSections(patch: string): Hunk[][] {
  const sections: Hunk[][] = [];
  let hunk: Hunk | undefined;
  for (const line of patch.split("\n")) {
    const header = line.startsWith("@@") && HUNK_HEADER.exec(line);
    if (header) {
      const [oldStart = 0, oldLines = 1, newStart = 0, newLines = 1] = header
        .slice(1, 5)
        .map((digits) => Number(digits ?? 1));
      hunk = { oldStart, oldLines, newStart, newLines, heading: header[5] ?? "", lines: [] };
      sections.at(-1)?.push(hunk);
    } else if (line.startsWith("diff --git ")) {
      hunk = undefined;
      sections.push([]);
    } else if (line) hunk?.lines.push(line);
  }
  return sections;
}

function statusOf({ before, after }: Entry): ChangedFile["status"] {
  if (!before) return "added";
  if (!after) return "deleted";
  return before.path === after.path ? "modified" : "renamed";
}

/** git shows a file that becomes a link or a submodule as a deletion and then an addition. */
function sectionsOf({ before, after }: Entry): number {
  return before && after && before.mode.slice(0, 2) !== after.mode.slice(0, 2) ? 2 : 1;
}

function fileOf(entry: Entry, hunks: Hunk[]): ChangedFile {
  const { path, before, after } = entry;
  const status = statusOf(entry);
  const count = (sign: string): number =>
    hunks.reduce((sum, { lines }) => sum + lines.filter((line) => line[0] === sign).length, 0);
  return {
    path: readable(path),
    ...(before && status === "renamed" && { oldPath: readable(before.path) }),
    status,
    ...(before && { oldMode: before.mode }),
    ...(after && { newMode: after.mode }),
    additions: count("+"),
    deletions: count("-"),
    hunks,
  };
}

/** Names come from the raw records, which are in the patch's order; those in its headers are ambiguous. */
export function parsePatch(entries: Entry[], patch: string): ChangedFile[] {
  const sections = parseSections(patch);
  let next = 0;
  const files = entries.map((entry) => {
    const first = next;
    next += sectionsOf(entry);
    return fileOf(entry, sections.slice(first, next).flat());
  });
  if (next === sections.length) return files;
  throw new WorkspaceError("git_failed", "git's patch doesn't match its list of changed files.");
}
