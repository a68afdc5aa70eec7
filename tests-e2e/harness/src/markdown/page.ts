import { type DefaultTreeAdapterMap, parseFragment } from "parse5";
import { renderMarkdown } from "./cmark.ts";

type Node = DefaultTreeAdapterMap["node"];
type Element = DefaultTreeAdapterMap["element"];

/** What a comment shows and does once GitHub has rendered it. */
export interface Page {
  html: string;
  /** All that a reader sees. */
  text: string;
  /** Each text node outside code, links and quotations. */
  prose: string[];
  /** These three err towards finding too much: also in quotations, and across emphasis. */
  mentions: string[];
  references: string[];
  math: string[];
  /** Addresses. */
  links: string[];
  images: string[];
  codeSpans: string[];
  codeBlocks: { language?: string; text: string }[];
  /** The text of each top-level block, in order. */
  blocks: { tag: string; text: string }[];
  /** The text of every element with one of these tag names. */
  textsOf(...tags: string[]): string[];
}

const unseen = ["script", "style", "template"];
const inert = [...unseen, "pre", "code", "a"];
const emphasis = ["em", "strong", "del"];

const mention = /(?<![a-z0-9])@[a-z0-9][\w-]*(?:\/[\w-]+)?/gi;
const reference = /(?:[\w.-]+\/[\w.-]+)?#\d+|(?<![a-z0-9])GH-\d+|[\w.-]+@[0-9a-f]{7,40}\b/gi;
// GitHub finds math in the rendered text, where a backslash before the dollar is already gone.
const math = /\$\$[^$]+\$\$|(?<![^\s(])\$[^\s$][^$\n]*\$(?![a-z0-9])/gi;

const isElement = (node: Node): node is Element => "tagName" in node;
const childrenOf = (node: Node): Node[] => ("childNodes" in node ? node.childNodes : []);
const attribute = (element: Element, name: string): string | undefined =>
  element.attrs.find((attr) => attr.name === name)?.value;

function textNodes(node: Node, skipped: string[]): string[] {
  if ("value" in node) return [node.value];
  if (skipped.includes(node.nodeName)) return [];
  return childrenOf(node).flatMap((child) => textNodes(child, skipped));
}

/** The text that GitHub's filters search, joined across emphasis. A code span stands as one backtick. */
function liveText(node: Node): string {
  if ("value" in node) return node.value;
  if (inert.includes(node.nodeName)) return "`";
  const text = childrenOf(node).map(liveText).join("");
  return emphasis.includes(node.nodeName) ? text : `\n${text}\n`;
}

function elementsIn(node: Node): Element[] {
  return childrenOf(node)
    .filter(isElement)
    .flatMap((element) => [element, ...elementsIn(element)]);
}

const textOf = (node: Node): string => textNodes(node, unseen).join("");

/** Renders a comment with cmark-gfm and reads the result with an HTML parser. */
export function readPage(markdown: string): Page {
  const html = renderMarkdown(markdown);
  const root = parseFragment(html);
  const elements = elementsIn(root);
  const named = (...tags: string[]): Element[] => elements.filter(({ tagName }) => tags.includes(tagName));
  const live = [...textNodes(root, inert), liveText(root)];
  const find = (pattern: RegExp): string[] => [...new Set(live.flatMap((text) => text.match(pattern) ?? []))];
  return {
    html,
    text: textOf(root),
    prose: textNodes(root, [...inert, "blockquote"]),
    mentions: find(mention),
    references: find(reference),
    math: find(math),
    links: named("a").flatMap((link) => attribute(link, "href") ?? []),
    images: named("img").map((image) => attribute(image, "src") ?? ""),
    codeSpans: named("code")
      .filter((code) => code.parentNode?.nodeName !== "pre")
      .map(textOf),
    codeBlocks: named("pre").map((pre) => ({ language: attribute(pre, "lang"), text: textOf(pre) })),
    blocks: root.childNodes.filter(isElement).map((block) => ({ tag: block.tagName, text: textOf(block) })),
    textsOf: (...tags) => named(...tags).map(textOf),
  };
}
