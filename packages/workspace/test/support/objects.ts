import { runGit } from "@pr-review-agent/harness/git";

/** Writes an object that git's own commands would refuse to make. */
export const rawObject = (path, type, content) =>
  runGit(path, ["hash-object", "-w", "--literally", "-t", type, "--stdin"], { input: content });

export const rawTree = (path, entries) =>
  rawObject(
    path,
    "tree",
    Buffer.concat(
      entries.flatMap(([mode, name, id]) => [Buffer.from(`${mode} ${name}\0`), Buffer.from(id, "hex")]),
    ),
  );

/** A tree of `10 ** depth` files, in `depth` objects. */
export async function expandingTree(path, depth, content = "x\n") {
  let [mode, id] = ["100644", await rawObject(path, "blob", content)];
  for (let level = 0; level < depth; level++) {
    const entries = Array.from({ length: 10 }, (_, name) => [mode, name, id]);
    [mode, id] = ["40000", await rawTree(path, entries)];
  }
  return id;
}

/** A commit on `main` whose whole tree is these entries. */
export const commitOf = async (path, entries) =>
  runGit(path, ["commit-tree", "-m", "Craft", "-p", "main", await rawTree(path, entries)]);
