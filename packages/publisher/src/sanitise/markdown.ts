import type { Nodes, Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown, gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { gfm } from "micromark-extension-gfm";

/** cmark-gfm sees no code span between longer runs of backticks. */
export const longestBacktickRun = 80;

const syntax = gfm();
const mdastExtensions = [gfmFromMarkdown()];
const writing = { bullet: "-" as const, extensions: [gfmToMarkdown({ tablePipeAlign: false })] };

// What would hide text is read as text in the first place.
const hiding = ["htmlFlow", "htmlText", "definition", "gfmFootnoteDefinition", "tasklistCheck"];

export function parse(markdown: string): Root {
  return fromMarkdown(markdown, { extensions: [syntax, { disable: { null: hiding } }], mdastExtensions });
}

export function serialise(tree: Root): string {
  return toMarkdown(tree, writing).trimEnd();
}

/** A path is one code span, and needs no parser however many a body has. */
export function isCodeSpan(text: string): boolean {
  const [first, ...rest] = text.match(/`+/g) ?? [];
  if (!first || first.length > longestBacktickRun || text.includes("\n")) return false;
  const closesAtTheEnd = rest.length > 0 && rest.indexOf(first) === rest.length - 1;
  return closesAtTheEnd && text.startsWith(first) && text.endsWith(first);
}

const harmless = new Set<Nodes["type"]>([
  ...(["root", "paragraph", "blockquote", "list", "listItem", "table", "tableRow", "tableCell"] as const),
  ...(["text", "emphasis", "strong", "delete"] as const),
]);

function allButHarmless(node: Nodes): string[] {
  if (!harmless.has(node.type)) return [`${node.type} ${"value" in node ? node.value : ""}`];
  return "children" in node ? node.children.flatMap(allButHarmless) : [];
}

/** Not every tree survives being written: strikethrough inside strikethrough comes out as a fence of tildes. */
export function readsBackAs(markdown: string, tree: Root): boolean {
  const read = fromMarkdown(markdown, { extensions: [syntax], mdastExtensions });
  return JSON.stringify(allButHarmless(read)) === JSON.stringify(allButHarmless(tree));
}
