import fc from "fast-check";
import { expect, test } from "vitest";
import {
  layOutReview,
  maxBodyLength,
  renderAnswer,
  renderDescription,
  renderNotice,
  renderReview,
} from "../src/index.ts";
import { finding, subject, unchanged } from "./fixtures.ts";

const sized = (number, severity, length) => finding(number, severity, { body: "x".repeat(length) });
const layOut = (findings, sanitise = unchanged) => layOutReview({ ...subject, findings }, sanitise);
const numbers = ({ shown }) => shown.map(({ number }) => number);

test("a body that fits says nothing of its length", () => {
  expect(layOut([sized(1, "major", 59_000)]).body).not.toContain("too long");
});

test("nits go first, then what should be fixed, and the body says so", () => {
  const two = layOut([sized(1, "blocker", 25_000), sized(2, "minor", 25_000), sized(3, "nit", 25_000)]);
  expect(numbers(two)).toEqual([1, 2]);
  expect(two.body).toContain("it leaves out 1 finding under Nits.");

  const one = layOut([sized(1, "blocker", 40_000), sized(2, "minor", 25_000), sized(3, "nit", 10)]);
  expect(numbers(one)).toEqual([1]);
  expect(one.body).toContain("x".repeat(40_000));
  expect(one.body).toContain("1 finding under Should fix, 1 finding under Nits.");
});

test("the last section is shortened instead, and its short findings stay whole", () => {
  const { body } = layOut([sized(1, "major", 100_000), finding(2)]);
  expect(body).toMatch(/x…\n[\s\S]*Body 2\.[\s\S]*long text is shortened/);
  expect(body.length).toBeGreaterThan(maxBodyLength * 0.8);
});

test("the cap is on the escaped text, and the cut comes before the escaping", () => {
  const { body } = layOut([sized(1, "major", 50_000)], (text) => `(${text.replaceAll("x", "\\x")})`);
  expect(body.length).toBeLessThanOrEqual(maxBodyLength);
  expect(body).toContain("\\x…)");
});

test.for([0, 1, 2, 3, 4, 5, 6, 7])("a cut never splits a character, at offset %i", (offset) => {
  const answer = "a".repeat(offset) + "👩‍👩‍👧".repeat(10_000);
  expect(renderAnswer({ ...subject, answer }, unchanged)).toMatch(/\na*(?:👩‍👩‍👧)+…\n/u);
});

test("of thousands of blockers the first are shown and the rest counted", () => {
  const result = layOut(Array.from({ length: 5000 }, (_, index) => sized(index + 1, "blocker", 300)));
  expect(numbers(result).slice(0, 200)).toEqual(Array.from({ length: 200 }, (_, index) => index + 1));
  expect(result.body).toContain(`leaves out ${5000 - result.shown.length} findings under Blocking`);
});

test("descriptions and notices have the same cap", () => {
  const changes = Array.from({ length: 3000 }, () => ({ path: "a.ts", change: "x".repeat(50) }));
  const description = { kind: "fix", summary: "Sum.", changes, howToTest: "Run it." };
  const described = renderDescription({ ...subject, description }, unchanged);
  const refused = renderNotice(
    { kind: "refused", reason: "x".repeat(70_000), handle: "reviewer" },
    unchanged,
  );
  expect(described).toMatch(/Run it\.[\s\S]*leaves out \d+ changes/);
  expect(refused).toContain("`@reviewer review`");
  expect(Math.max(described.length, refused.length)).toBeLessThanOrEqual(maxBodyLength);
});

test("a terminal has no cap", () => {
  const review = { ...subject, target: "terminal", findings: [sized(1, "major", 100_000)] };
  expect(renderReview(review, unchanged)).toContain("x".repeat(100_000));
});

test("whatever the sizes, the header, the notes, one finding and the trailer fit", () => {
  const text = fc
    .tuple(fc.constantFrom("x", "\u{E0041}", "\u202E", "`", "é"), fc.nat(20_000))
    .map(([unit, times]) => unit.repeat(times));
  const severity = fc.constantFrom("blocker", "major", "nit");
  const findings = fc.array(fc.record({ severity, title: text, body: text, path: text }), { minLength: 1 });
  fc.assert(
    fc.property(findings, fc.array(text, { minLength: 10 }), (found, paths) => {
      const { body, shown } = layOutReview(
        {
          ...subject,
          findings: found,
          stoppedEarly: true,
          locations: "links",
          repoUrl: "https://github.example/owner/name",
          assessment: { effort: 1, risk: "low", recommendation: "safe_to_merge", priorityFiles: paths },
          omitted: paths.map((path) => ({ path, reason: "binary", files: 1 })),
        },
        unchanged,
      );
      expect(body.length).toBeLessThanOrEqual(maxBodyLength);
      expect(shown).not.toEqual([]);
      expect(body).toMatch(/^## Review[\s\S]*stopped early[\s\S]*approves nothing\.<\/sub>$/);
    }),
    { seed: 1, numRuns: 10 },
  );
});
