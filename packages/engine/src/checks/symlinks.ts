import { posix } from "node:path";
import type { Check } from "./check.ts";
import { isFixture } from "./heuristics.ts";

export const escapingSymlinks: Check = async (file) => {
  if (file.newMode !== "120000" || isFixture(file.path)) return [];
  // A link that was only moved has no lines, and the tree holds its target as a file.
  const target = file.added.map(({ text }) => text).join("\n") || (await file.readHead());
  const reached = posix.join(posix.dirname(file.path), target);
  // A link to /dev/null is the usual way to mask a unit or a config file.
  const escapes = posix.isAbsolute(target) ? target !== "/dev/null" : reached.split("/")[0] === "..";
  if (!escapes) return [];
  return [
    {
      cause: "",
      severity: "major",
      line: 1,
      title: "A symlink points outside the repository",
      body: `${file.name} links to a path outside the repository. A build or a tool that follows it reads or overwrites a file of the machine that it runs on. Point it inside the repository, or commit the file itself.`,
    },
  ];
};
