import { setImmediate } from "node:timers/promises";
import { sampleBlobs } from "../git/blobs.ts";
import type { Git } from "../git/run.ts";
import type { Counted } from "../types.ts";
import { isBinary, SAMPLE_BYTES } from "./binary.ts";
import type { Entry, Side } from "./entries.ts";
import type { Filter } from "./exclusions.ts";
import type { Withheld } from "./omitted.ts";

export interface Selection {
  shown: Entry[];
  withheld: Withheld[];
  /** Whether `shown` is all that git would show by itself. */
  isWhole: boolean;
  /** What the diff comes to at least, whichever files turn out to be renames. */
  atLeast: Counted;
}

const SUBMODULE = "160000";

/** The blobs that a patch would quote. */
function contentOf({ before, after }: Entry): string[] {
  if (before?.id === after?.id && before?.mode.slice(0, 2) === after?.mode.slice(0, 2)) return [];
  return [before, after].flatMap((side) => (side && side.mode !== SUBMODULE ? [side.id] : []));
}

/** Sorts the changed paths into shown, excluded and binary. */
export async function select(git: Git, entries: Entry[], filter: Filter): Promise<Selection> {
  const withheld: Withheld[] = [];
  const candidates: Entry[] = [];
  for (const [index, entry] of entries.entries()) {
    // Matching a huge change takes seconds, in which the caller's timers must go on.
    if (index % 2000 === 1999) await setImmediate();
    if (filter.excludes(entry.path)) withheld.push({ path: entry.path, reason: "excluded" });
    else candidates.push(entry);
  }
  const blobs = await sampleBlobs(
    git,
    new Set(candidates.flatMap(contentOf)),
    SAMPLE_BYTES,
    (size, sample) => ({
      size,
      binary: isBinary(sample),
    }),
  );
  const binary = (side?: Side): boolean => Boolean(side && blobs.get(side.id)?.binary);
  const size = (side?: Side): number => (side && blobs.get(side.id)?.size) ?? 0;

  const shown: Entry[] = [];
  let replacesBinary = false;
  for (const entry of candidates) {
    const { path, before, after } = entry;
    if (contentOf(entry).length === 0) shown.push(entry);
    else if (binary(after ?? before)) withheld.push({ path, reason: "binary" });
    // Nobody has read the binary, so all of the text that replaces it is new.
    else if (binary(before)) {
      shown.push({ path, after });
      replacesBinary = true;
    } else shown.push(entry);
  }

  const growth = shown.reduce((sum, { before, after }) => sum + size(after) - size(before), 0);
  const files = Math.max(
    shown.filter(({ before }) => before).length,
    shown.filter(({ after }) => after).length,
  );
  const isWhole = withheld.length === 0 && !replacesBinary;
  return { shown, withheld, isWhole, atLeast: { files, lines: 0, bytes: Math.abs(growth) } };
}
