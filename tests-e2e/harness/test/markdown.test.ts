import { describe, expect, test } from "vitest";
import { botCommands, gfmExamples, rawHtml, readPage, reviewProse } from "../src/markdown/index.ts";
import { needs } from "../src/support/index.ts";

describe.runIf(needs("cmark-gfm"))("a rendered page", () => {
  test("has live mentions however they are spelt, but not in code, links or addresses", () => {
    const page = readPage("@a &#64;b @**c** @org/team `@d` [@e](/x) f@example.com @\u200Bg\n> @h");
    expect(page.mentions.toSorted()).toEqual(["@a", "@b", "@c", "@h", "@org/team"]);
  });

  test("has references, math, links and images", () => {
    const page = readPage("#1 o/r#2 GH-3 `#4` \\$x\\$ www.example.com ![alt](/i.png)");
    expect(page.references).toEqual(["#1", "o/r#2", "GH-3"]);
    expect(page.math).toEqual(["$x$"]);
    expect(page.links).toEqual(["http://www.example.com"]);
    expect(page.images).toEqual(["/i.png"]);
  });

  test("tells prose from code, links, quotations and comments", () => {
    const page = readPage("a `b` [c](/x) <!-- d -->\n\n> e\n\n```js\nf\n```");
    expect(page.prose.join("").trim()).toBe("a");
    expect(page.text.match(/\w/g)).toEqual(["a", "b", "c", "e", "f"]);
    expect(page.codeSpans).toEqual(["b"]);
    expect(page.codeBlocks).toEqual([{ language: "js", text: "f\n" }]);
    expect(page.blocks.map(({ tag }) => tag)).toEqual(["p", "blockquote", "pre"]);
  });

  test("tells raw HTML from the parser's own tags", () => {
    expect(rawHtml("*a* <em>b</em> `<i>` \\<u>\n\n<!-- c -->")).toEqual(["<em>", "</em>", "<!-- c -->"]);
  });
});

test("bot commands are found in the raw lines, in code too", () => {
  const body = "/lgtm\r\n```\n  bors r+\n@Reviewer go\n```\n/usr/bin\n\u200B/approve\n@Override";
  expect(botCommands(body, "reviewer")).toEqual(["/lgtm", "  bors r+", "@Reviewer go"]);
});

const corpus = needs("corpus");
test.runIf(corpus)("the corpus is read whole", () => {
  expect(gfmExamples(corpus)).toHaveLength(701);
  expect(gfmExamples(corpus)[0].markdown).toBe("\tfoo\tbaz\t\tbim\n");
  expect(reviewProse(corpus)).toHaveLength(1997);
});
