import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { finding, inlineWrite, setup, summaryWrite } from "./setup.ts";

const inline = { locations: "inline" };
const lines = Array.from({ length: 60 }, (_, index) => `line ${index + 1}\n`).join("");
// A renamed file whose one hunk covers lines 32 to 38.
const files = {
  base: { "old.js": lines },
  change: { "old.js": null, "new.js": lines.replace("line 35", "changed") },
};
const commentable = [{ path: "new.js", hunks: [{ newStart: 32, newLines: 7 }] }];
const at = (line, more = {}) => finding(`on ${line}`, { path: "new.js", line, ...more });
const placed = (pr) => pr.inlineComments().map(({ place }) => place.line);

describeDatabases((dialect) => {
  test("new findings above a nit are posted on their lines if the diff has them, after the whole summary", async () => {
    const { github, pr, publisher, publish } = await setup(dialect, files);
    const outside = [
      at(20),
      at(31),
      at(39),
      at(35, { path: "old.js" }),
      at(33, { severity: "nit" }),
      finding("nowhere"),
    ];
    const body = await publish("k", { findings: [at(32), at(38), ...outside], commentable }, inline);

    expect(pr.inlineComments()).toMatchObject([
      {
        place: { path: "new.js", line: 32, commitId: pr.headSha },
        body: expect.stringContaining("1. on 32"),
      },
      {
        place: { path: "new.js", line: 38, commitId: pr.headSha },
        body: expect.stringContaining("2. on 38"),
      },
    ]);
    expect(github.requestsTo({ method: "POST" })).toMatchObject([summaryWrite, inlineWrite, inlineWrite]);
    for (const { title } of [at(32), ...outside]) expect(body).toContain(title);
    for (const { id } of pr.inlineComments()) expect(await publisher.isAgentComment("inline", id)).toBe(true);
  });

  test("a later round places only what is new, not dismissed and severe enough, and only when switched on", async () => {
    const { pr, pull, publisher, record, post, publish } = await setup(dialect, files);
    await publish("one", { findings: [at(32)], commentable }, { locations: "links" });
    await record("two", { findings: [at(33), at(34), at(35, { severity: "minor" })], commentable });
    await publisher.dismiss(pull, { numbers: [2] });
    await post("two", { ...inline, minSeverity: "major" });
    expect(placed(pr)).toEqual([34]);
  });

  test("a round gets ten at most, the most severe first, however many tries it takes", async () => {
    const { github, pr, publish } = await setup(dialect, files);
    const many = Array.from({ length: 12 }, (_, index) => at(33, { title: `fault ${index}` }));
    github.fail({ ...inlineWrite, skip: 4 }, { kind: "rate-limit" });
    await publish("k", { findings: [...many, at(36, { severity: "blocker" })], commentable }, inline);
    expect(placed(pr)).toEqual([36, ...Array(9).fill(33)]);
  });

  test.each([
    { kind: "status", status: 502, after: false },
    { kind: "status", status: 502, after: true },
    { kind: "reset", after: true },
    { kind: "cut" },
  ])("a fault of $kind (after: $after) on the second leaves one of each", async (fault) => {
    const { github, pr, publisher, record, post, postToEnd } = await setup(dialect, files);
    await record("k", { findings: [at(32), at(33), at(34)], commentable });
    github.fail({ ...inlineWrite, skip: 1 }, fault);
    expect(await post("k", inline)).toMatchObject({ reason: "failed" });
    expect(await publisher.isAgentComment("conversation", pr.comments()[0].id)).toBe(true);
    expect(await postToEnd("k", inline)).toMatchObject({ outcome: "published" });
    expect(placed(pr)).toEqual([32, 33, 34]);
    expect(pr.comments()).toHaveLength(1);
  });

  test.each([422, 500])("inline comments that always get %i leave the review published", async (status) => {
    const { github, pr, record, postToEnd } = await setup(dialect, files);
    await record("k", { findings: [at(32), at(33)], commentable });
    const when = ({ body }) => body.line === 32;
    github.fail({ ...inlineWrite, when, times: Infinity }, { kind: "status", status });
    expect(await postToEnd("k", inline)).toMatchObject({ outcome: "published" });
    expect(placed(pr)).toEqual(status === 422 ? [33] : []);
  });

  test("after a plain push they still land, on the commit that was read", async () => {
    const { pr, record, post } = await setup(dialect, files);
    const read = await pr.push({ "other.js": "x\n" });
    await record("k", { findings: [at(32)], commentable });
    await pr.push({ "other.js": "y\n" });
    await post("k", inline);
    expect(pr.inlineComments()).toMatchObject([{ place: { line: 32, commitId: read } }]);
  });

  test.each([
    ["an amendment", ({ pr }) => pr.amend({ "other.js": "y\n" })],
    ["a rewrite that adds a commit", ({ pr }) => pr.amend({ "other.js": "y\n" }).then(() => pr.push())],
    [
      "a new base that has the line",
      ({ pr, repo }) => repo.setBranch("next", `${pr.headSha}~`).then(() => pr.retarget("next")),
    ],
  ])("after %s none is tried, and the summary has the finding", async (_, change) => {
    const stage = await setup(dialect, files);
    const { github, pr, record, post } = stage;
    await pr.push({ "other.js": "x\n" });
    await record("k", { findings: [at(32)], commentable });
    await change(stage);
    await post("k", inline);
    expect(github.requestsTo(inlineWrite)).toEqual([]);
    expect(pr.comments()).toMatchObject([{ body: expect.stringContaining("on 32") }]);
  });
});
