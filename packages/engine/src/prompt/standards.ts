import type { Checkout } from "../checkout.ts";
import { showPath } from "./text.ts";

const mostBytes = 24_000;

/** The repository's own rules, from the base's side: a pull request can't rewrite what it is judged by. */
export async function readStandards(checkout: Checkout, paths: readonly string[]): Promise<string> {
  const files = new Map<string, string>();
  const share = Math.floor(mostBytes / Math.max(paths.length, 1));
  for (const path of paths) {
    const content = await checkout.readBase(path, { maxBytes: share + 1 });
    const text = new TextDecoder().decode(content?.subarray(0, share)).trim();
    if (content && text && !files.has(text)) {
      files.set(text, `## ${showPath(path)}${content.length > share ? " (only its start)" : ""}\n${text}`);
    }
  }
  return [...files.values()].join("\n\n");
}
