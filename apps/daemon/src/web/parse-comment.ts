import { setImmediate } from "node:timers/promises";
import type { RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

const COMMENTS_KEPT = 16;

const dialect = { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] };
const kept = new Map<string, Promise<RootContent[]>>();

/** A whole fence, or else the gap before a heading or a bold title, which no other block can reach across. */
const fenceOrGap = /^(`{3,})[^`\n]*\n[\s\S]*?^\1$|\n\n(?=#|\*\*)/gm;

/** The parser is quadratic in a document's lists, and runs in the process that holds the leases. */
async function parseInPieces(markdown: string): Promise<RootContent[]> {
  const gaps = [...markdown.matchAll(fenceOrGap)].filter(([, fence]) => !fence).map(({ index }) => index);
  const blocks: RootContent[] = [];
  for (const [place, start] of [0, ...gaps].entries()) {
    blocks.push(...fromMarkdown(markdown.slice(start, gaps[place]), dialect).children);
    await setImmediate();
  }
  return blocks;
}

export function parseComment(markdown: string): Promise<RootContent[]> {
  if (kept.size >= COMMENTS_KEPT && !kept.has(markdown)) kept.clear();
  const blocks = kept.get(markdown) ?? parseInPieces(markdown);
  kept.set(markdown, blocks);
  return blocks;
}
