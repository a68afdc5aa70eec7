import { readPage } from "@pr-review-agent/harness/markdown";
import { needs } from "@pr-review-agent/harness/support";
import { describe, expect, test } from "vitest";
import {
  renderAnswer,
  renderDescription,
  renderInlineComment,
  renderNotice,
  renderReview,
} from "../src/index.ts";
import { finding, subject, unchanged } from "./fixtures.ts";

function everyBody(text, sanitise, target) {
  const common = { ...subject, target, omitted: [{ path: text, reason: "binary", files: 1 }] };
  const fields = { title: text, body: text, path: text };
  const findings = [
    finding(1, "major", { ...fields, explainedIn: 1 }),
    finding(2, "major", fields),
    finding(3, "nit", fields),
  ];
  const assessment = { effort: 1, risk: "low", recommendation: "safe_to_merge", priorityFiles: [text] };
  const description = {
    kind: "fix",
    summary: text,
    changes: [{ path: text, change: text }],
    howToTest: text,
  };
  return [
    renderReview({ ...common, findings, assessment, locations: "links" }, sanitise),
    renderDescription({ ...common, description }, sanitise),
    renderAnswer({ ...common, answer: text }, sanitise),
    renderInlineComment({ finding: findings[1] }, sanitise),
    renderNotice({ kind: "refused", reason: text, handle: "reviewer" }, sanitise),
  ].join("\n");
}

test("all untrusted text goes through the sanitiser", () => {
  const bodies = everyBody("raw", (text) => text.replace("raw", "clean"));
  expect(bodies.match(/clean/g)).toHaveLength(20);
  expect(bodies).not.toContain("raw");
});

test("no text can send an escape sequence to a terminal or reorder it", () => {
  const bodies = everyBody("a\u001B[2J\u009B\u0008\u202E\rb", unchanged, "terminal");
  expect(bodies.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(bodies).toContain("aU+001B[2JU+009BU+0008U+202E");
});

test("the sanitiser is told the handle, and how many prose fields the body has had", () => {
  const calls = [];
  const findings = [finding(1, "major", { path: "a.ts" }), finding(2)];
  renderReview(
    { ...subject, handle: "reviewer", locations: "links", findings },
    (text, { handle, field }) => {
      calls.push([handle, field]);
      return text;
    },
  );
  expect(calls).toEqual([1, undefined, 2, 3, 4].map((field) => ["reviewer", field]));
});

describe.runIf(needs("cmark-gfm"))("once rendered", () => {
  const page = (...findings) =>
    readPage(renderReview({ ...subject, locations: "links", findings }, unchanged));

  test("findings 1, 3 and 5 show as 1, 3 and 5", () => {
    const { text, textsOf } = page(finding(1, "major", { explainedIn: 1 }), finding(3), finding(5));
    expect(text.match(/\d\. Title \d/g)).toEqual(["1. Title 1", "3. Title 3", "5. Title 5"]);
    expect(textsOf("li")).toEqual([]);
  });

  test.for([
    ["Two\r\n\r\n  lines", "1. Two lines"],
    ["Ends in #", "1. Ends in #"],
    [" ", "1. Untitled"],
  ])("the title %j is one whole line", ([title, shown]) => {
    expect(page(finding(1, "blocker", { title })).textsOf("h4")).toEqual([shown]);
  });

  test.for(["a`b.ts", "`a``", " a ", "__init__.py", "a\\", "<b>&amp;|*"])(
    "the path %j is one code span",
    (path) => {
      expect(page(finding(1, "major", { path })).codeSpans).toEqual(["9f2c1ab", path]);
    },
  );

  test("a line end or a tab in a path is spelt out", () => {
    expect(page(finding(1, "major", { path: "a\n/lgtm\tb" })).codeSpans).toContain("aU+000A/lgtmU+0009b");
  });

  test("a pipe stays in its table cell", () => {
    const changes = [{ path: "a|b\\|c", change: "Takes `x | y`\nor z | w" }];
    const description = { kind: "fix", summary: "Sum.", changes, howToTest: "" };
    const cells = readPage(renderDescription({ ...subject, description }, unchanged)).textsOf("td");
    expect(cells).toEqual(["a|b\\\u200B|c", "Takes x | y or z | w"]);
  });
});
