import { type Limits, TooLargeError } from "../caps.ts";
import { WorkspaceError } from "../errors.ts";
import { missingObject, UNSAFE_CONTENT } from "../git/failures.ts";
import { type RawPath, readable } from "../git/names.ts";
import type { Git } from "../git/run.ts";

const MAX_NAME_BYTES = 255;
const MAX_PATH_BYTES = process.platform === "darwin" ? 1023 : 4095;
/** A long path counts as several entries, so that the cap bounds the memory for names too. */
const BYTES_PER_ENTRY = 256;

function unwritable(path: RawPath): WorkspaceError {
  const start = JSON.stringify(readable(path.slice(0, 1000)).slice(0, 60));
  const sentence = `This change has a file whose name is too long for the file system, starting ${start}; rename it.`;
  return new WorkspaceError("unwritable_name", sentence);
}

/** A few small objects can expand to billions of paths, so the listing is counted as it comes. */
async function list(
  git: Git,
  args: string[],
  limit: number,
  onEntry: (facts: string, path: RawPath) => void,
): Promise<void> {
  let entries = 0;
  let rest = "";
  await git(["ls-tree", "-r", "-t", "-z", ...args], {
    onData(chunk) {
      const records = (rest + chunk.toString("latin1")).split("\0");
      rest = records.pop() ?? "";
      for (const record of records) {
        const tab = record.indexOf("\t");
        entries += Math.ceil((record.length - tab) / BYTES_PER_ENTRY);
        if (entries > limit)
          throw new TooLargeError({ cap: "maxTreeEntries", limit, actual: entries, exact: false });
        onEntry(record.slice(0, tab), record.slice(tab + 1));
      }
      if (rest.length > 16 * MAX_PATH_BYTES) throw unwritable(rest.slice(rest.indexOf("\t") + 1));
    },
  });
}

/** For a commit that is only compared with. */
export function checkEntries(git: Git, sha: string, { maxTreeEntries }: Limits): Promise<void> {
  return list(git, [sha], maxTreeEntries, () => {});
}

/** For the commit that will be written under a path of `rootBytes`. Returns how many files and folders that makes. */
export async function scanHead(git: Git, sha: string, limits: Limits, rootBytes: number): Promise<number> {
  let onDisk = 0;
  let bytes = 0;
  // git makes a folder only for a file in it.
  const emptySoFar: RawPath[] = [];
  await list(git, ["-l", sha], limits.maxTreeEntries, (facts, path) => {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (name.length > MAX_NAME_BYTES || rootBytes + path.length > MAX_PATH_BYTES) throw unwritable(path);
    // Fetched objects were checked for this, but a local repository's were not.
    if (/^(\.git|\.\.?)$/i.test(name)) throw new WorkspaceError("unsafe_content", `${UNSAFE_CONTENT}.`);
    while (emptySoFar.length > 0 && !path.startsWith(`${emptySoFar.at(-1)}/`)) emptySoFar.pop();
    if (facts.startsWith("04")) return void emptySoFar.push(path);
    onDisk += emptySoFar.length + 1;
    emptySoFar.length = 0;
    if (facts.endsWith("-")) return;
    bytes += Number(facts.slice(facts.lastIndexOf(" ")));
    if (Number.isNaN(bytes)) throw missingObject();
    if (bytes <= limits.maxTreeBytes) return;
    throw new TooLargeError({ cap: "maxTreeBytes", limit: limits.maxTreeBytes, actual: bytes, exact: false });
  });
  return onDisk;
}
