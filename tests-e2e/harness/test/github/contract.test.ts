import { expect, test } from "vitest";
import { startGitHub } from "../../src/github/index.ts";
import { setup, statusOf } from "./setup.ts";

test.each([
  ["PUT", "pulls/1/merge", undefined, "no such route"],
  ["GET", "pulls?since=2030-01-01T00:00:00Z", undefined, "since"],
  ["GET", "pulls?state=merged", undefined, "query/state"],
  ["GET", "pulls?per_page=many", undefined, "query/per_page"],
  ["GET", "issues/comments?since=1893456000", undefined, "query/since"],
  ["POST", "issues/1/comments", undefined, "must be object"],
  ["POST", "issues/1/comments", '{"body":"hello","event":"APPROVE"}', "event"],
  ["POST", "issues/1/reactions", '{"content":"thumbs"}', "body/content"],
])("%s %s with %s is a violation, and changes nothing", async (method, path, body, cause) => {
  const { github, send } = await setup();
  const pull = await (await github.addRepo("acme/shop")).openPull();
  expect(await statusOf(send(`/repos/acme/shop/${path}`, { method, body }))).toBe(501);
  expect(github.violations.splice(0)).toEqual([expect.stringMatching(`: .*${cause}`)]);
  expect([...pull.comments(), ...pull.reactions]).toEqual([]);
});

test.each([
  [true, 501, [expect.stringContaining("reply/0/title must be string")]],
  [false, 200, []],
])(
  "with validate: %s, a reply that the description rules out gets %i",
  async (validate, status, violations) => {
    const { github, send } = await setup({ validate });
    await (await github.addRepo("acme/shop")).openPull({ title: 7 });
    expect(await statusOf(send("/repos/acme/shop/pulls"))).toBe(status);
    expect(github.violations.splice(0)).toEqual(violations);
  },
);

test("closing rejects after a violation that the client swallowed, or an error in a hook", async () => {
  const github = await startGitHub();
  await github.fetch(`${github.gitUrl}/user`);
  github.before({}, () => Promise.reject(new Error("a broken hook")));
  await github.fetch(`${github.apiUrl}/user`);
  await expect(github.close()).rejects.toThrow(/GET \/user: .*no such route.*a broken hook/s);
});
