import { lstatSync, readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";

export function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/**
 * git vouches for the files that it wrote, and this count for there being nothing else, not even what `git clean`
 * leaves, such as a `.git`. NaN if there is a link, or anything else that a checkout never makes.
 */
export async function countEntries(root: string): Promise<number> {
  const folders = [Buffer.from(root).toString("latin1")];
  let count = 0;
  for (const [index, folder] of folders.entries()) {
    // Synchronous reads are faster, so they take turns with the event loop instead.
    if (index % 100 === 0) await setImmediate();
    for (const entry of readdirSync(Buffer.from(folder, "latin1"), {
      withFileTypes: true,
      encoding: "latin1",
    })) {
      if (entry.isDirectory()) folders.push(`${folder}/${entry.name}`);
      else if (!entry.isFile()) return Number.NaN;
      count++;
    }
  }
  return count;
}
