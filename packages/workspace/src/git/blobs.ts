import { posix } from "node:path";
import { missingObject } from "./failures.ts";
import { type Git, text } from "./run.ts";

/** Gives the size and first bytes of each blob to `judge`. No more of it is kept, however large it is. */
export async function sampleBlobs<T>(
  git: Git,
  ids: ReadonlySet<string>,
  sampleBytes: number,
  judge: (size: number, sample: Buffer) => T,
): Promise<Map<string, T>> {
  const verdicts = new Map<string, T>();
  if (ids.size === 0) return verdicts;
  let header = "";
  let blob: { id: string; size: number; read: number; sample: Buffer } | undefined;

  const readHeader = (chunk: Buffer): number => {
    const end = chunk.indexOf("\n");
    header += chunk.toString("latin1", 0, end < 0 ? undefined : end);
    if (end < 0) return chunk.length;
    const [id = "", type, size] = header.split(" ");
    if (type !== "blob") throw missingObject();
    blob = {
      id,
      size: Number(size),
      read: 0,
      sample: Buffer.allocUnsafe(Math.min(Number(size), sampleBytes)),
    };
    header = "";
    return end + 1;
  };
  const consume = (chunk: Buffer): number => {
    if (!blob) return readHeader(chunk);
    if (blob.read < blob.sample.length) chunk.copy(blob.sample, blob.read);
    // A newline follows the content.
    const taken = Math.min(chunk.length, blob.size + 1 - blob.read);
    blob.read += taken;
    if (blob.read <= blob.size) return taken;
    verdicts.set(blob.id, judge(blob.size, blob.sample));
    blob = undefined;
    return taken;
  };
  await git(["cat-file", "--batch", "--buffer"], {
    input: `${[...ids].join("\n")}\n`,
    onData(chunk) {
      for (let offset = 0; offset < chunk.length; ) offset += consume(chunk.subarray(offset));
    },
  });
  return verdicts;
}

const MAX_HEADER_BYTES = 100;

export async function readFileAt(
  git: Git,
  commit: string,
  path: string,
  maxBytes = Infinity,
): Promise<Buffer | undefined> {
  const normal = posix.normalize(path);
  if (/^\.{0,2}(\/|$)|\0/.test(normal)) return undefined;
  let name = `${commit}:${normal}`;
  // cat-file reads one name a line.
  if (/[\r\n]/.test(name))
    name = await text(git(["rev-parse", "--verify", "--quiet", name], { accept: [1] }));
  const { stdout } = await git(["cat-file", "--batch", "--follow-symlinks"], {
    input: `${name}\n`,
    maxBytes: maxBytes + MAX_HEADER_BYTES,
  });
  const header = /^[0-9a-f]+ blob (\d+)\n/.exec(stdout.toString("latin1", 0, MAX_HEADER_BYTES));
  if (!header) return undefined;
  return stdout.subarray(header[0].length, header[0].length + Math.min(Number(header[1]), maxBytes));
}
