import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface GfmExample {
  /** Such as "spec.txt 12". */
  name: string;
  markdown: string;
  html: string;
}

export interface ReviewComment {
  source: string;
  path: string | null;
  line: number | null;
  body: string;
}

const example = /^`{32} example.*\n([\s\S]*?)^\.\n([\s\S]*?)^`{32}$/gm;

/** The examples of GFM's specification and of its extensions. `corpus` is what `needs("corpus")` gave. */
export function gfmExamples(corpus: string): GfmExample[] {
  return ["spec.txt", "extensions.txt"].flatMap((file) => {
    // The files draw a tab as an arrow.
    const text = readFileSync(join(corpus, "gfm", file), "utf8").replaceAll("→", "\t");
    return [...text.matchAll(example)].map(([, markdown = "", html = ""], index) => ({
      name: `${file} ${index + 1}`,
      markdown,
      html,
    }));
  });
}

/** Real review comments from public pull requests. */
export function reviewProse(corpus: string): ReviewComment[] {
  const lines = readFileSync(join(corpus, "review-prose.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}
