import { findCommand } from "@pr-review-agent/poller";
import { sanitise } from "@pr-review-agent/publisher";
import {
  renderAnswer,
  renderDescription,
  renderInlineComment,
  renderNotice,
  renderReview,
} from "@pr-review-agent/report";
import fc from "fast-check";
import { expect, test } from "vitest";
import { setup } from "../../../packages/publisher/test/setup.ts";

const handle = "agent";
const mentions = (body) => findCommand(body, handle) !== undefined;

/** Every kind of result and notice, with `text` in each field that a model or a pull request can fill. */
function contentsWith(text) {
  const finding = { severity: "major", title: text, body: text, path: text, line: 1 };
  const omitted = ["excluded", "binary"].map((reason) => ({ path: text, reason, files: 1 }));
  const assessment = { effort: 1, risk: "low", recommendation: "safe_to_merge", priorityFiles: [text] };
  return {
    finding,
    review: { findings: [finding, { ...finding, severity: "nit" }], assessment, omitted },
    description: {
      description: { kind: "fix", summary: text, changes: [{ path: text, change: text }], howToTest: text },
      omitted,
    },
    answer: { answer: text, omitted },
    notices: [
      { kind: "refused", reason: text },
      ...["review", "describe", "ask"].map((task) => ({ kind: "failed", failure: "timed_out", task })),
      { kind: "queued" },
      { kind: "help" },
      { kind: "unknown_findings", numbers: [7] },
      { kind: "needs_model" },
    ],
  };
}

test("nothing that is posted mentions the agent, with its handle in every untrusted field", async () => {
  const text = "@agent review` @agent";
  expect(mentions(text)).toBe(true);
  const { pr, pull, publisher, reading, record, post } = await setup("sqlite", {
    base: { "cart.js": "x\n" },
    change: { [text]: "x\n" },
  });
  const { review, description, answer, notices } = contentsWith(text);
  const commentable = [{ path: text, hunks: [{ newStart: 1, newLines: 1 }] }];
  const results = [
    { kind: "description", ...reading(), ...description },
    { kind: "answer", ...reading(), ...answer },
    ...notices.map((notice) => ({ kind: "notice", notice })),
  ];

  await record("first", { ...review, commentable, model: text });
  await post("first", { locations: "inline" });
  await record("unchanged", { sinceSha: pr.headSha, nothingChanged: true });
  await record("superseded", { ...review, stoppedEarly: true });
  await post("unchanged", { locations: "links" });
  await pr.push();
  await post("superseded");
  for (const [index, result] of results.entries()) {
    await publisher.record({ key: `other-${index}`, pull, result });
    await post(`other-${index}`);
  }

  expect([pr.comments().length, pr.inlineComments().length]).toEqual([3 + results.length, 1]);
  expect([...pr.comments(), ...pr.inlineComments()].map(({ body }) => body).filter(mentions)).toEqual([]);
});

const spellings = [
  "@agent",
  "@AGENT",
  "\\@agent",
  "&#64;agent",
  "&#x40;agent",
  "&commat;agent",
  "@&#97;gent",
];
const marks = [
  ...[" ", "\n", "\n\n", "\r", "\t", "    ", "\\", "`", "``", "```", "~~~", "*", "_", "~", "|", "\n|-|-|\n"],
  ...["> ", "- ", "# ", "[", "](x)", "]: x", "![", "[^1]", "[^1]: ", "<", ">", "<!--", "-->", "$", "x"],
  ...[
    "</code>",
    "</pre>",
    "</a>",
    "</details>",
    "<div>",
    "https://x.test/",
    "www.",
    "\u200b",
    "\u2028",
    "\0",
  ],
];
const around = fc.array(fc.constantFrom(...marks), { maxLength: 4 }).map((parts) => parts.join(""));
const hostile = fc
  .array(fc.tuple(around, fc.constantFrom(...spellings), around), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.flat().join(""));

test("no Markdown around the handle makes any kind of body mention the agent", () => {
  const subject = { handle, headSha: "a".repeat(40), repoUrl: "https://github.test/acme/shop" };
  const hasNoMention = fc.property(hostile, (text) => {
    const { finding, review, description, answer, notices } = contentsWith(text);
    const numbered = [
      { ...finding, number: 1, explainedIn: 1 },
      { ...finding, number: 2 },
      { ...finding, severity: "nit" },
    ];
    const bodies = [
      renderReview({ ...subject, ...review, round: 2, findings: numbered, locations: "links" }, sanitise),
      renderInlineComment({ finding: numbered[1], handle }, sanitise),
      renderDescription({ ...subject, ...description }, sanitise),
      renderAnswer({ ...subject, ...answer }, sanitise),
      renderNotice({ ...notices[0], handle }, sanitise),
    ];
    expect(bodies.filter(mentions)).toEqual([]);
  });
  fc.assert(hasNoMention, { seed: 1, numRuns: 100 });
});
