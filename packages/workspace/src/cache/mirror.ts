import { mkdir, readFile, rename, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { namesIn, remove } from "./files.ts";
import { RUN_REFS } from "./refs.ts";

/** A local repository whose objects are read in place. */
export interface Lender {
  commonDir: string;
  objectFormat: string;
}

/** Outranks every `.gitattributes`, which could otherwise rewrite files on disk or hide them from a diff. */
const ATTRIBUTES = "* -text -eol -ident -filter -working-tree-encoding !diff !merge\n";

/** What `git init --bare` writes, less its templates and its guesses about the file system. */
export async function writeGitDir(dir: string, head: string, lender?: Lender): Promise<void> {
  for (const folder of ["objects/info", "refs", "info"])
    await mkdir(join(dir, folder), { recursive: true, mode: 0o700 });
  const format = lender?.objectFormat ?? "sha1";
  const config = `[core]\nrepositoryFormatVersion = 1\nbare = true\n[extensions]\nobjectFormat = ${format}\n`;
  await writeFile(join(dir, "config"), config);
  await writeFile(join(dir, "HEAD"), `${head}\n`);
  if (!lender) return;
  await writeFile(join(dir, "objects/info/alternates"), `${join(lender.commonDir, "objects")}\n`);
  // Dangles while the lender has its whole history.
  await symlink(join(lender.commonDir, "shallow"), join(dir, "shallow"));
}

/** Moves a mirror aside first, so that a crash can't leave half of one. */
export async function removeMirror(gitDir: string): Promise<void> {
  const doomed = `${gitDir}.partial`;
  await remove(doomed);
  await rename(gitDir, doomed).catch((error) => (error.code === "ENOENT" ? undefined : remove(gitDir)));
  await remove(doomed);
}

export async function createMirror(gitDir: string, lender?: Lender): Promise<void> {
  await removeMirror(gitDir);
  const draft = `${gitDir}.partial`;
  // HEAD stays unborn, since some versions of git read its attributes.
  await writeGitDir(draft, "ref: refs/heads/unborn", lender);
  await writeFile(join(draft, "info/attributes"), ATTRIBUTES);
  await rename(draft, gitDir);
}

/** The attributes are written last, and nothing would fail without them. */
export async function isMirror(gitDir: string): Promise<boolean> {
  return (await readFile(join(gitDir, "info/attributes"), "utf8").catch(() => "")) === ATTRIBUTES;
}

export async function countPacks(gitDir: string): Promise<number> {
  return (await namesIn(join(gitDir, "objects/pack"))).filter((name) => name.endsWith(".pack")).length;
}

/** Removes what a git that was ended early leaves. No git may be running in the mirror. */
export async function clearDebris(gitDir: string): Promise<void> {
  await remove(`${gitDir}.partial`);
  await remove(join(gitDir, RUN_REFS));
  const paths = new Set(await namesIn(gitDir, { recursive: true }));
  for (const path of paths) {
    const lacksIndex = path.endsWith(".pack") && !paths.has(path.replace(/pack$/, "idx"));
    if (lacksIndex || /\.(lock|keep|pid|new)$|(^|\/)\.?tmp[_-][^/]*$/.test(path))
      await remove(join(gitDir, path));
  }
}
