import type { Checkout } from "../checkout.ts";
import { showPath } from "./text.ts";

const mostBytes = 24_000;

/** The repository's own rules, from the base's side: a pull request can't rewrite what it is judged by. */
export async function readStandards(checkout: Checkout, paths: readonly string[]): Promise<string> {
  const files = new Map<string, string>();
  const contents = await Promise.all(
    paths.map((path) => checkout.readBase(path, { maxBytes: mostBytes + 100 })),
  );
  for (const [index, path] of paths.entries()) {
    const text = new TextDecoder().decode(contents[index]).trim();
    if (text && !files.has(text)) files.set(text, path);
  }
  // The short files go first, and leave what they don't need of their share to the long ones.
  const bySize = [...files].sort(([a], [b]) => a.length - b.length);
  let room = mostBytes;
  return bySize
    .map(([text, path], index) => {
      const share = new Uint8Array(Math.floor(room / (bySize.length - index)));
      const { read, written } = new TextEncoder().encodeInto(text, share);
      room -= written;
      return `## ${showPath(path)}${read < text.length ? " (only its start)" : ""}\n${text.slice(0, read)}`;
    })
    .join("\n\n");
}
