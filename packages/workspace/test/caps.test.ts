import { expect, test } from "vitest";
import { TooLargeError } from "../src/index.ts";
import { debrisIn, find, treesIn } from "./support/disk.ts";
import { commitOf, expandingTree } from "./support/objects.ts";
import { failure, numbered, PNG, pathsOf, stage } from "./support/stage.ts";

test("each cap lets its own figure pass and refuses one less, counting only what the diff shows", async () => {
  const { repo, checkout } = await stage({ "old.js": numbered("kept", 500), "b.js": "one\n" });
  const pull = await repo.openPull({
    files: {
      ...{
        "a.js": numbered("new", 1200),
        "b.js": "two\n",
        "old.js": null,
        "moved.js": numbered("kept", 500),
      },
      ...{ "yarn.lock": numbered("dependency", 9000), "logo.png": PNG },
    },
  });
  const { counted } = await checkout(pull);
  expect(counted).toMatchObject({ files: 3, lines: 1202 });
  const caps = { maxChangedFiles: 3, maxChangedLines: 1202, maxDiffBytes: counted.bytes };
  expect((await checkout(pull, { caps })).counted).toEqual(counted);

  for (const [cap, actual] of Object.entries(caps)) {
    const error = await failure(checkout(pull, { caps: { ...caps, [cap]: actual - 1 } }));
    expect(error).toBeInstanceOf(TooLargeError);
    expect(error).toMatchObject({
      kind: "too_large",
      retryable: false,
      cap,
      limit: actual - 1,
      actual,
      exact: true,
      counted,
    });
  }
});

test("a refusal has a sentence that can name the caller's setting, and leaves nothing behind", async () => {
  const { change, cacheDir } = await stage();
  const error = await failure(change({ "a.js": numbered("new", 1200) }, { caps: { maxChangedLines: 1000 } }));
  expect(error.explain({ maxChangedLines: "budget.max_changed_lines" })).toBe(
    "This change adds or removes 1,200 lines, over the limit of 1,000; split it into smaller changes, or ask a maintainer to raise `budget.max_changed_lines`.",
  );
  expect([...treesIn(cacheDir), ...debrisIn(cacheDir), ...find(cacheDir, /refs\/changes/)]).toEqual([]);
});

test("a huge file that sorts first never cuts off a line that sorts last", async () => {
  const { repo, checkout } = await stage({ "z.js": "one\n" });
  const pull = await repo.openPull({ files: { "a.json": "x".repeat(5_000_000), "z.js": "two\n" } });
  expect((await checkout(pull)).files[1].hunks[0].lines).toEqual(["-one", "+two"]);

  const caps = { maxChangedLines: 5000, maxDiffBytes: 450_000 };
  const error = await failure(checkout(pull, { caps }));
  expect(error).toMatchObject({ cap: "maxDiffBytes", actual: 5_000_000, exact: false });
  expect(error.message).toContain("at least 5,000,000 bytes");

  const rest = await checkout(pull, { caps, exclusions: { patterns: ["a.json"] } });
  expect([pathsOf(rest), rest.omitted]).toEqual([
    ["z.js"],
    [{ path: "a.json", reason: "excluded", files: 1 }],
  ]);
});

test("a huge line that is rewritten at the same size is refused", async () => {
  const { change } = await stage({ "a.json": "x".repeat(3_000_000) });
  const error = await failure(
    change({ "a.json": "y".repeat(3_000_000) }, { caps: { maxDiffBytes: 450_000 } }),
  );
  expect(error).toMatchObject({ cap: "maxDiffBytes", exact: false });
});

test("a small edit to a huge file that has moved, and a huge binary, both fit", async () => {
  const huge = `${"a row of a large table ".repeat(8)}\n`.repeat(100_000);
  const { change } = await stage({ "a.csv": huge });
  const result = await change(
    { "a.csv": null, "b.csv": `${huge}last\n`, "d.bin": Buffer.alloc(5_000_000) },
    { caps: { maxDiffBytes: 1000 } },
  );
  expect(result.counted).toMatchObject({ files: 1, lines: 1 });
  expect(result.omitted).toEqual([{ path: "d.bin", reason: "binary", files: 1 }]);
});

async function expanding(depth, content) {
  const staged = await stage();
  const { path } = staged.repo.history.bare;
  return {
    ...staged,
    head: await commitOf(path, [["40000", "vendor", await expandingTree(path, depth, content)]]),
  };
}

test("a few objects that expand to 10⁸ files under an excluded path are refused", async () => {
  const { repo, checkout, cacheDir, head } = await expanding(8);
  const error = await failure(checkout(await repo.openPull({ head })));
  expect(error).toMatchObject({ cap: "maxTreeEntries", limit: 300_000, exact: false, retryable: false });
  expect(treesIn(cacheDir)).toEqual([]);
});

test("such a tree is refused at the merge base too", async () => {
  const { repo, change, head } = await expanding(8);
  await repo.setBranch("main", head);
  expect(await failure(change({ vendor: null, "a.js": "1\n" }))).toMatchObject({ cap: "maxTreeEntries" });
});

test("a few objects that expand to 10 GB are refused", async () => {
  const { repo, checkout, head } = await expanding(4, "x".repeat(1_000_000));
  expect(await failure(checkout(await repo.openPull({ head })))).toMatchObject({ cap: "maxTreeBytes" });
});

test("a cap that is no number is refused, not ignored", async () => {
  const { change } = await stage();
  const error = await failure(change({ a: "1\n" }, { caps: { maxChangedFiles: Number.NaN } }));
  expect(error).toMatchObject({
    kind: "invalid_request",
    message: expect.stringContaining("maxChangedFiles"),
  });
});
