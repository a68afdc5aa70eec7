import type { Place } from "./comment.ts";
import type { Pull } from "./pull.ts";

/** The path that a changed file had before, or nothing if it didn't change. */
function formerPath(nameStatus: string, path: string): string | undefined {
  const fields = nameStatus.split("\0");
  while (fields.length > 1) {
    const names = fields.splice(0, fields[0]?.startsWith("R") ? 3 : 2).slice(1);
    if (names.at(-1) === path) return names[0];
  }
  return undefined;
}

function inOneHunk(patch: string, { side, line, startLine = line }: Place): boolean {
  const header = side === "LEFT" ? /^@@ -(\d+)(?:,(\d+))? /gm : /^@@ \S+ \+(\d+)(?:,(\d+))? /gm;
  // Only a line feed starts a line of a patch; `^` would also take a carriage return.
  const headers = patch.split("\n").filter((text) => text.startsWith("@@ "));
  return [...headers.join("\n").matchAll(header)].some(
    ([, start, lines = 1]) => Number(start) <= startLine && line < Number(start) + Number(lines),
  );
}

/** Which field of an inline comment lies outside the pull request's diff from its merge base, if any. */
export async function misplaced(
  pull: Pull,
  place: Place,
): Promise<"commit_id" | "path" | "line" | undefined> {
  const { repo } = pull;
  const base = `refs/heads/${pull.baseRef}`;
  const commits = await repo.git("rev-list", `${base}..${pull.headSha}`, "--");
  if (!commits.split("\n").includes(place.commitId)) return "commit_id";
  const diff = ["--literal-pathspecs", "diff", "--find-renames", `${base}...${place.commitId}`];
  const oldPath = formerPath(await repo.git(...diff, "--name-status", "-z", "--"), place.path);
  if (oldPath === undefined) return "path";
  if (place.startLine !== undefined && place.startLine >= place.line) return "line";
  return inOneHunk(await repo.git(...diff, "--", oldPath, place.path), place) ? undefined : "line";
}
