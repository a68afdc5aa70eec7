import { execFileSync } from "node:child_process";

const extensions = ["footnotes", "table", "strikethrough", "autolink", "tagfilter", "tasklist"];

function cmark(markdown: string, options: string[]): string {
  const args = [...extensions.flatMap((name) => ["--extension", name]), "--unsafe", ...options];
  return execFileSync("cmark-gfm", args, { input: markdown, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** The HTML that GitHub's parser makes of a comment, before GitHub's own filters. Guard with `needs("cmark-gfm")`. */
export function renderMarkdown(markdown: string): string {
  return cmark(markdown, ["--hardbreaks", "--github-pre-lang"]);
}

const xmlEntities: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };

/** Each tag, comment or block that the parser passes on as HTML. Only its syntax tree tells those from its own tags. */
export function rawHtml(markdown: string): string[] {
  if (!markdown.includes("<")) return [];
  const nodes = cmark(markdown, ["--to", "xml"]).matchAll(/<html_(?:block|inline)\b[^>]*>([^<]*)/g);
  return [...nodes].map(([, text = ""]) =>
    text.replace(/&\w+;/g, (entity) => xmlEntities[entity] ?? entity).trim(),
  );
}
