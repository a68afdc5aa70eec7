import { nextDate, runGit } from "./run.ts";

type Content = string | Uint8Array;

/** What a path becomes. `null` deletes a file or a whole folder. */
export type FileEntry =
  | Content
  | null
  | { content: Content; mode: "100644" | "100755" }
  | { symlink: string }
  | { submodule: string };

/** A `Map` can have names that aren't UTF-8. */
export type Files = Record<string, FileEntry> | Map<Content, FileEntry>;

function quote(path: Content): string {
  const escaped = Buffer.from(path)
    .toString("latin1")
    .replace(/[^\w/.-]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `"${escaped}"`;
}

function data(content: Content): Content[] {
  return [`data ${Buffer.byteLength(content)}\n`, content, "\n"];
}

function change(path: Content, entry: FileEntry): Content[] {
  const inline = (mode: string, content: Content): Content[] => [
    `M ${mode} inline ${quote(path)}\n`,
    ...data(content),
  ];
  if (entry === null) return [`D ${quote(path)}\n`];
  if (typeof entry === "string" || entry instanceof Uint8Array) return inline("100644", entry);
  if ("symlink" in entry) return inline("120000", entry.symlink);
  if ("submodule" in entry) return [`M 160000 ${entry.submodule} ${quote(path)}\n`];
  return inline(entry.mode, entry.content);
}

/** Writes a commit with exactly these bytes, whatever attributes or ignore files say. It moves no ref. */
export function writeCommit(
  repository: string,
  files: Files,
  { parent, message = "Change files" }: { parent?: string; message?: string },
): Promise<string> {
  const entries = files instanceof Map ? [...files] : Object.entries(files);
  const stream = [
    `commit refs/scratch\nmark :1\ncommitter contributor <contributor@example.com> ${nextDate()}\n`,
    ...data(`${message}\n`),
    parent ? `from ${parent}\n` : "",
    ...entries.flatMap(([path, entry]) => change(path, entry)),
    // A branch that is reset to nothing is never written.
    "\nget-mark :1\nreset refs/scratch\n",
  ];
  const input = Buffer.concat(stream.map((part) => Buffer.from(part)));
  // Deltas against whichever file came before are slow to write and to read, and no real pack has them.
  return runGit(repository, ["fast-import", "--quiet", "--depth=0"], { input });
}
