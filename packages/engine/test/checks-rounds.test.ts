import { expect, test } from "vitest";
import { runChecks } from "../src/index.ts";
import { checkoutOf } from "./fixtures.ts";

const focused = (name) => `it.only("${name}", run);\n`;
const range = { incremental: true, sinceSha: "9f2c1ab" };
const fingerprints = (findings) => findings.map(({ fingerprint }) => fingerprint).sort();

const firstHead = { "kept.js": focused("a"), "moved.js": focused("b"), "fixed.js": focused("c") };
const secondHead = {
  ...firstHead,
  "moved.js": `${"\n".repeat(20)}${focused("b")}`,
  "fixed.js": "",
  "new.js": focused("d"),
};

test.each([
  ["can be read", async () => (await checkoutOf(secondHead)).files],
  ["is too large", () => Promise.reject(Object.assign(new Error("Too large."), { name: "TooLargeError" }))],
])(
  "in a later round whose whole change %s, a fingerprint comes back exactly while its cause holds",
  async (_, wholeChange) => {
    const first = await runChecks(await checkoutOf(firstHead));
    const second = await runChecks(await checkoutOf(secondHead, firstHead, { range, wholeChange }), first);
    const earlier = second.filter(({ path }) => path !== "new.js");
    expect(fingerprints(earlier)).toEqual(fingerprints(first.filter(({ path }) => path !== "fixed.js")));
    expect(second.map(({ path, line }) => `${path}:${line}`).sort()).toEqual([
      "kept.js:1",
      "moved.js:21",
      "new.js:1",
    ]);
  },
);

test("any other failure to read the whole change is an error, not a clean result", async () => {
  const wholeChange = () => Promise.reject(new Error("git failed"));
  await expect(runChecks(await checkoutOf(firstHead, {}, { range, wholeChange }))).rejects.toThrow(
    "git failed",
  );
});

test("equal lines get fingerprints of their own, for ten in a file at most", async () => {
  const findings = await runChecks(await checkoutOf({ "a.js": focused("a").repeat(500) }));
  expect(new Set(fingerprints(findings)).size).toBe(10);
});

test("a renamed file keeps its fingerprints", async () => {
  const before = await checkoutOf({ "a.js": focused("a") }, { "a.js": "" });
  const after = await checkoutOf({ "b.js": focused("a") });
  const renamed = { ...after, files: [{ ...after.files[0], status: "renamed", oldPath: "a.js" }] };
  expect(await runChecks(renamed)).toMatchObject([
    { path: "b.js", fingerprint: (await runChecks(before))[0].fingerprint },
  ]);
});
