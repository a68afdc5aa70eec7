import type { Check } from "./check.ts";
import { isFixture, unquoted } from "./heuristics.ts";

// The labels that git writes: a ref, a commit with its subject, or those of a stash.
const marker =
  /^(<{7}|>{7}) (?!SEARCH|REPLACE|ORIGINAL|UPDATED)((parent of )?\S+( \(.*\))?|[0-9a-f]{7,}\.\.\. .*|Updated upstream|Stashed changes)$/;

export const conflictMarkers: Check = async (file) => {
  if (isFixture(file.path)) return [];
  const [first] = await unquoted(
    file.added.filter(({ text }) => marker.test(text)),
    file,
  );
  if (!first) return [];
  return [
    {
      cause: "",
      severity: "blocker",
      line: first.line,
      title: "A merge conflict marker was left in",
      body: `${file.name} has a conflict marker on line ${first.line}, so a merge was committed unfinished. Keep the right side, and delete the markers.`,
    },
  ];
};
