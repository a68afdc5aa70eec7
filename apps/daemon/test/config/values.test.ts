import { expect, test } from "vitest";
import { everySetting, least, read } from "./support.ts";

test("a file that spells out every default means the same as one that leaves them out", () => {
  expect(read(everySetting)).toEqual(read("github: { repos: [owner/name] }"));
});

test.each([
  ["CRLF", least.replaceAll("\n", "\r\n")],
  ["lone CRs", `# ours\n${least}`.replaceAll("\n", "\r")],
  ["no-break spaces", least.replaceAll(" ", "\u00a0")],
  ["a web URL", least.replace("acme/shop", "https://github.com/acme/shop/")],
  ["a pull request's URL", least.replace("acme/shop", "https://github.com/acme/shop/pull/7")],
  ["a clone URL", least.replace("acme/shop", "git@github.com:acme/shop.git")],
  ["other letter case", least.toUpperCase()],
  ["an id in quotes", least.replace("1001", '"1001"')],
  ["empty sections", `${least}budget:\noverrides:\nstore: {}\n`],
  ["a document marker and comments", `---\n# ours\n\n${least}`],
])("a file with %s reads like a clean one", (_, source) => {
  expect(read(source, "daemon")).toEqual(read(least, "daemon"));
});

test.each(["1100000", "1_100_000", "1100k", "1.1m", "1.1M", '"1100 k"', "1.10m"])(
  "%s is a count of tokens",
  (written) => {
    expect(read(`budget: { max_run_tokens: ${written} }`).budget.max_run_tokens).toBe(1_100_000);
  },
);

test("a name that looks like a number or a tag stays as it was written", () => {
  const config = read(`
github: { repos: [acme/*, !acme/old] }
triggers: { skip_branches: [1.10, 2.0, 007], handle: "@Review-Bot" }
engine: { prices: { input: 0.50, output: 3.0 } }`);
  expect(config.github.repos).toEqual(["acme/*", "!acme/old"]);
  expect(config.triggers).toMatchObject({ skip_branches: ["1.10", "2.0", "007"], handle: "review-bot" });
  expect(config.engine.prices).toEqual({ input: 0.5, output: 3 });
});

test("anchors and merge keys can share settings", () => {
  const { overrides } = read(`
overrides:
  acme/shop: &quiet { publish: { dry_run: true } }
  acme/site: { <<: *quiet, triggers: { on_push: true } }`);
  expect(overrides["acme/site"]).toMatchObject({ publish: { dry_run: true }, triggers: { on_push: true } });
});

test.each([
  ["8377", "127.0.0.1"],
  ["localhost:8377", "localhost"],
  ['"[::1]:8377"', "::1"],
])("%s is an address on loopback, which needs no token", (written, host) => {
  expect(read(`server:\n  listen: ${written}`).server.listen).toEqual({ host, port: 8377 });
});
