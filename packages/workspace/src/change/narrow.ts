import { createHash } from "node:crypto";
import { join } from "node:path";
import { withFolder } from "../cache/files.ts";
import { type Git, text, withEnv } from "../git/run.ts";
import type { Entry, Side } from "./entries.ts";

/**
 * Gives `work` two trees that hold these entries and nothing else. Pathspecs can't do that: an argument can't hold
 * a name that isn't UTF-8, and a file's name also matches a folder that took its place.
 */
export function withNarrowTrees<T>(
  git: Git,
  scratch: string,
  entries: Entry[],
  work: (git: Git, from: string, to: string) => Promise<T>,
): Promise<T> {
  return withFolder(scratch, async (dir) => {
    const aside = withEnv(git, { GIT_INDEX_FILE: join(dir, "index"), GIT_OBJECT_DIRECTORY: dir });
    const record = (folder: string, side?: Side): string =>
      side ? `${side.mode} ${side.id}\t${folder}/${side.path}\0` : "";
    const records = entries.map(({ before, after }) => record("before", before) + record("after", after));
    await aside(["update-index", "-z", "--index-info"], { input: Buffer.from(records.join(""), "latin1") });
    const both = await text(aside(["write-tree", "--missing-ok"]));
    const empty = createHash(both.length === 40 ? "sha1" : "sha256")
      .update("tree 0\0")
      .digest("hex");
    const tree = (side: "before" | "after"): string =>
      entries.some((entry) => entry[side]) ? `${both}:${side}` : empty;
    // Quoted, since this is a list that a colon would split.
    return work(
      withEnv(git, { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(dir) }),
      tree("before"),
      tree("after"),
    );
  });
}
