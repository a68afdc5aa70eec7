import { readPage } from "@pr-review-agent/harness/markdown";
import { needs } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { sanitise } from "../../src/sanitise/index.ts";
import { faultsOf, reviewFields, reviewOf } from "./bodies.ts";

const cmark = needs("cmark-gfm");

test.for([
  { what: "characters", most: 8000, make: (count) => "a".repeat(count) },
  { what: "lines", most: 100, make: (count) => Array(count).fill("a").join("\n") },
  { what: "emphasis marks", most: 100, make: (count) => `${"a * ".repeat(count)}snake_case` },
  { what: "brackets", most: 100, make: (count) => "[".repeat(count) },
  { what: "backticks", most: 100, make: (count) => `${"a`".repeat(count)}a` },
  { what: "punctuation marks", most: 600, make: (count) => ",".repeat(count) },
  {
    what: "container marks",
    most: 6,
    make: (count) =>
      `${["> ", "- ", "1. "]
        .flatMap((mark) => Array(3).fill(mark))
        .slice(0, count)
        .join("")}a`,
  },
])("past $most $what a field is one code block", ({ most, make }) => {
  expect(sanitise(make(most))).not.toMatch(/^```/);
  expect(sanitise(make(most + 1))).toBe(`\`\`\`\n${make(most + 1)}\n\`\`\``);
});

test.runIf(cmark)("past 100 fields in a body, prose is posted as code and paths as before", () => {
  const findings = Array.from({ length: 52 }, (_, index) => ({
    number: index + 1,
    severity: "major",
    title: "*title*",
    body: "@user *body*",
    path: "a.ts",
  }));
  const body = reviewOf(findings);
  const page = readPage(body);
  expect(page.textsOf("em")).toHaveLength(100);
  expect(page.textsOf("h4").at(-1)).toBe("52. *title* (major)");
  expect(page.codeSpans.filter((span) => span === "a.ts")).toHaveLength(52);
  expect(faultsOf(body)).toEqual([]);
});

test.runIf(cmark).for([
  ["nested quotes", `${">".repeat(30_000)} @user`],
  ["nested brackets", `${"[".repeat(10_000)}@user${"](/u)".repeat(10_000)}`],
  ["emphasis marks", "*a _@user ".repeat(10_000)],
  ["a huge table", `${"a|".repeat(5000)}\n${"-|".repeat(5000)}\n${"@user\n".repeat(5000)}`],
  ["every run of backticks", Array.from({ length: 120 }, (_, index) => "`".repeat(index)).join(" @user ")],
  ["commands", "/lgtm\n\u202E\n".repeat(20_000)],
  ["a code span that the length cap cuts", `\`${"@user ".repeat(20_000)}\``],
])("a flood of %s does nothing in any field", ([, text]) => {
  for (const bodyWith of Object.values(reviewFields)) expect(faultsOf(bodyWith(text))).toEqual([]);
});
