import { describe, expect, test } from "vitest";
import { renderInlineComment, renderReview } from "../src/index.ts";
import { finding, subject, unchanged } from "./fixtures.ts";

const render = (rest) => renderReview({ ...subject, round: 2, findings: [], ...rest }, unchanged);
const safe = { effort: 2, risk: "low", recommendation: "safe_to_merge", priorityFiles: [] };

test("a review has its header, notes, assessment, sections, coverage and trailer in that order", () => {
  const body = render({
    handle: "reviewer",
    supersededBy: "77aa0b1ff",
    sinceSha: "41d07ceff",
    assessment: { effort: 3, risk: "high", recommendation: "changes_required", priorityFiles: ["a.ts"] },
    findings: [
      finding(undefined, "nit", { title: "A typo", body: "In the log line." }),
      finding(6, "major"),
      finding(3, "minor"),
      finding(5, "blocker", { path: "a.ts", line: 10 }),
      finding(1, "blocker", { explainedIn: 1 }),
    ],
    omitted: [
      { path: "vendor/", reason: "excluded", files: 31 },
      { path: "logo.png", reason: "binary", files: 1 },
    ],
  });
  expect(body.split("\n\n")).toEqual([
    "## Review of pull request 42 · round 2 · `9f2c1ab` · 5 commits",
    "> **The head has moved** from `9f2c1ab` to `77aa0b1`, so some findings may be fixed already. To have the new head read, comment `@reviewer review`.\n>\n> This round read only what changed since `41d07ce`.",
    "Effort **3/5** · Risk **high** · Advice: **changes required** · Read first: `a.ts`",
    "### Blocking",
    "**1. Title 1** · still open, see round 1",
    "#### 5. Title 5",
    "Body 5.",
    "### Should fix",
    "#### 3. Title 3 (minor)",
    "Body 3.",
    "#### 6. Title 6 (major)",
    "Body 6.",
    "### Nits",
    "**A typo**",
    "In the log line.",
    "---",
    "**Not read:** `vendor/` (31 files, excluded), `logo.png` (binary).",
    "<sub>Machine-written and advisory. It approves nothing.</sub>",
  ]);
});

describe("with no findings", () => {
  test("a complete review says so under its header, with no sections", () => {
    expect(render({})).toMatch(/^## Review .*\n\nNo findings\.\n\n---\n\n<sub>/);
  });

  test("a review that stopped early never says so", () => {
    expect(render({ stoppedEarly: true })).toContain("incomplete");
    expect(render({ stoppedEarly: true })).not.toContain("No findings");
  });

  test("a checks-only review says that no model read the code, and has no assessment", () => {
    const body = render({ checksOnly: true, assessment: safe });
    expect(body).toContain("no model read the code");
    expect(body).not.toContain("Effort");
  });
});

test("a round in which nothing changed lists what is still open", () => {
  const body = render({
    nothingChanged: true,
    sinceSha: "41d07ce",
    findings: [finding(3, "major", { explainedIn: 1 })],
  });
  expect(body).toContain("> Nothing reviewable changed since `41d07ce`.\n\n### Should fix\n\n**3. Title 3**");
  expect(render({ nothingChanged: true })).toContain("No findings are open.");
});

test("a head that hasn't moved gets no note", () => {
  expect(render({ supersededBy: subject.headSha })).not.toContain("moved");
});

test("it is never safe to merge above an open blocker or on an incomplete review", () => {
  expect(render({ assessment: safe, findings: [finding(1)] })).toContain("**safe to merge**");
  const blocked = render({ assessment: safe, findings: [finding(1, "blocker", { explainedIn: 1 })] });
  expect(blocked).toContain("**changes required**");
  expect(render({ assessment: safe, stoppedEarly: true })).toContain("**merge with caution**");
});

test("five files to read first and ten omissions are named, and the other omitted files counted", () => {
  const paths = [..."abcdefghijkl"].map((name) => `${name}/`);
  const omitted = paths.map((path) => ({ path, reason: "excluded", files: 4 }));
  const body = render({ assessment: { ...safe, priorityFiles: paths }, omitted });
  expect(body).toContain("Read first: `a/`, `b/`, `c/`, `d/`, `e/`\n");
  expect(body).toContain("`j/` (4 files, excluded), and 8 more files.");
});

test("findings under the least severity are only counted", () => {
  const body = render({ minSeverity: "major", findings: [finding(1, "minor"), finding(undefined, "nit")] });
  expect(body).toContain("2 findings below major severity");
  expect(body).not.toMatch(/Title|No findings|###/);
});

test("nits are ordered by location", () => {
  const nit = (title, path, line) => finding(undefined, "nit", { title, path, line });
  const body = render({
    findings: [nit("third", "b.ts", 1), nit("second", "a.ts", 10), nit("first", "a.ts", 9)],
  });
  expect(body.match(/first|second|third/g)).toEqual(["first", "second", "third"]);
});

test("an inline comment is one whole finding and the trailer", () => {
  expect(renderInlineComment({ finding: finding(3, "blocker") }, unchanged)).toMatch(
    /^#### 3\. Title 3 \(blocker\)\n\nBody 3\.\n\n---\n\n<sub>.*<\/sub>$/,
  );
});
