import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

// The mirror is ours and keeps its refs as files, so these save a start of git each.

/** What a fetch writes to, and which is needed only until the checkout is ready. */
export const RUN_REFS = "refs/runs";

/** For a ref that gc can't have packed yet. */
export async function readNewRef(gitDir: string, ref: string): Promise<string> {
  return (await readFile(join(gitDir, ref), "utf8")).trim();
}

export async function writeRef(gitDir: string, ref: string, sha: string): Promise<void> {
  const draft = join(gitDir, `tmp_ref_${randomUUID()}`);
  await Promise.all([writeFile(draft, `${sha}\n`), mkdir(dirname(join(gitDir, ref)), { recursive: true })]);
  await rename(draft, join(gitDir, ref));
}
