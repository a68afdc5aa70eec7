/// <reference path="./markdown-it-footnote.d.ts" />
import { Parser } from "htmlparser2";
import MarkdownIt from "markdown-it";
import footnote from "markdown-it-footnote";

const NOT_PROSE = new Set(["a", "blockquote", "code", "pre"]);
// GitHub shows these tags as text, so they hide nothing.
const FILTERED_TAG = /<(?=\/?(?:title|textarea|style|xmp|iframe|noembed|noframes|script|plaintext)[\s/>])/gi;

function createRenderer(): (markdown: string) => string {
  // Not mdast: its parser, micromark, takes over 8 s for a hostile 64 KB comment of lists, quotations or underlined
  // headings, in which time nothing is polled and no lease is renewed.
  const parser = new MarkdownIt({ html: true, maxNesting: 40 }).use(footnote).disable("footnote_inline");
  parser.validateLink = () => true;
  // Addresses are left out: one long definition, used thousands of times, would fill the memory.
  parser.renderer.rules.link_open = () => "<a>";
  parser.renderer.rules.image = () => "<img>";
  // In GFM, unlike in later CommonMark, two hyphens inside make it no comment.
  parser.renderer.rules.html_inline = (tokens, index) => {
    const html = tokens[index]?.content ?? "";
    return html.startsWith("<!--") && html.slice(4, -2).includes("--") ? parser.utils.escapeHtml(html) : html;
  };
  return (markdown) => parser.render(markdown);
}

let render: ((markdown: string) => string) | undefined;

/** Each run of text that a reader sees outside code, links and quotations, be they Markdown's or raw HTML's. */
export function proseOf(markdown: string): string[] {
  render ??= createRenderer();
  const runs: string[] = [];
  let run = "";
  let depth = 0;
  function endRun(change: number): void {
    if (run) runs.push(run);
    run = "";
    depth += change;
  }

  new Parser({
    onopentag: (name) => endRun(NOT_PROSE.has(name) ? 1 : 0),
    onclosetag: (name) => endRun(NOT_PROSE.has(name) ? -1 : 0),
    oncomment: () => endRun(0),
    ontext(text) {
      if (depth === 0) run += text;
    },
  }).end(render(markdown).replace(FILTERED_TAG, "&lt;"));
  endRun(0);
  return runs;
}
