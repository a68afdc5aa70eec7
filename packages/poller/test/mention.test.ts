import { gfmExamples, readPage, reviewProse } from "@pr-review-agent/harness/markdown";
import { needs } from "@pr-review-agent/harness/support";
import { describe, expect, test } from "vitest";
import { findCommand } from "../src/index.ts";

const mentions = (body, handle = "claude") => findCommand(body, handle) !== undefined;

test.each([
  "(@claude)",
  "# @claude",
  "- [ ] _@claude_",
  "| a |\n| - |\n| @claude |",
  "> quoted\r\n\r\n@Claude",
  "```\ncode\n```\n@claude",
  "\\`@claude`",
  "<details>\n@claude\n</details>",
  "<code>a</code> @claude",
  "a <!-- no -- comment @claude -->",
  "See https://example.com @claude",
  "お願い@claudeさん",
  "Note[^1]\n\n[^1]: @claude",
])("%j mentions the handle", (body) => {
  expect(mentions(body)).toBe(true);
});

test.each([
  "`@claude`",
  "```\n@claude\n```",
  "~~~\n@claude",
  "    @claude",
  "> @claude",
  "> quoted\n@claude",
  "<!-- @claude -->",
  "a <!-- @claude --> b",
  "<code>@claude</code>",
  "<pre>\n\n@claude\n\n</pre>",
  "<blockquote>\n\n@claude\n\n</blockquote>",
  '<img alt="@claude">',
  "[@claude](https://example.com)",
  "[@claude]\n\n[@claude]: https://example.com",
  "![@claude](a.png)",
  "me@claude.ai",
  "me+@claude.ai",
  "@claude@example.com",
  "https://example.com/@claude",
  "https://example.com/?to=@claude",
  "www.example.com#@claude",
  "@claude-bot",
  "@claude_bot",
  "@claude2",
  "@claude/team",
  "@\u200Bclaude",
  "claude",
])("%j does not", (body) => {
  expect(mentions(body)).toBe(false);
});

test("a handle is plain text, with or without its @", () => {
  expect(mentions("@review-bot", "@Review-Bot")).toBe(true);
  expect(mentions("@aXb", "a.b")).toBe(false);
});

describe("65,536 characters that are slow for Markdown parsers", () => {
  const blocks = ["> ", "- a\n", "> a\n\n", "a\n=\n", "- - - - - - - - a\n", "[a]: b\n", "a|b\n-|-\n"];
  const inlines = [
    "[",
    "![[]()",
    "[a](",
    "*a _",
    "~~a ",
    "a`b``",
    "<b>",
    "a <!--",
    "[^a]",
    "&#",
    ".",
    "`@claude` ",
  ];

  test.each([...blocks, ...inlines])("%j, repeated, hides no mention after it", (unit) => {
    const body = `${unit.repeat(65_500 / unit.length)}\n\n@claude describe`;
    expect(findCommand(body, "claude")).toEqual({ verb: "describe" });
  });

  test("a long address that is used thousands of times isn't copied", () => {
    expect(mentions(`[a]: ${"x".repeat(32_000)}\n\n${"![a] [a] ".repeat(3500)} @claude`)).toBe(true);
  });
});

const corpus = needs("corpus");

describe.runIf(corpus && needs("cmark-gfm"))("beside GitHub's own parser", () => {
  const inProse = (markdown) =>
    readPage(markdown).prose.some((text) => /(?<![\w/])@claude(?![\w/-]|\.\w)/.test(text));

  /** In place of the first word, and in turn before the example, after it, in its middle or in place of its last word. */
  function placements({ markdown }, index) {
    const lines = markdown.trimEnd().split("\n");
    const middle = lines.length >> 1;
    const others = [
      `@claude ${markdown}`,
      `${markdown}@claude`,
      lines.with(middle, `${lines[middle]} @claude`).join("\n"),
      markdown.replace(/[a-z]+(?=[^a-z]*$)/i, "@claude"),
    ];
    return [markdown.replace(/[a-z]+/i, "@claude"), others[index % others.length]];
  }

  test("the handle is found in an example of GFM exactly when it is in the prose of the HTML", () => {
    const bodies = gfmExamples(corpus).flatMap(placements);
    expect(bodies.length).toBeGreaterThan(1300);
    expect(bodies.filter((body) => mentions(body) !== inProse(body))).toEqual([]);
  });

  test("a real comment that is quoted in a reply gives no command, and the reply does", () => {
    for (const { body } of reviewProse(corpus)) {
      const quoted = `@claude describe\n${body}`.replace(/\r\n?/g, "\n").replace(/^/gm, "> ");
      expect(findCommand(`${quoted}\n\n@claude dismiss 3`, "claude"), body).toEqual({
        verb: "dismiss",
        numbers: [3],
      });
    }
  });
});
