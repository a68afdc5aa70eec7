import { expect, test } from "vitest";
import { setup, statusOf } from "./setup.ts";

const pulls = "/repos/acme/shop/pulls";
const comments = "/repos/acme/shop/issues/1/comments";

test("a 304 is free with a token, costs without one, and a tag is good for one token only", async () => {
  const { github, send } = await setup();
  const repo = await github.addRepo("acme/shop");
  const again = async (reply, headers = {}) =>
    statusOf(send(pulls, { headers: { "if-none-match": reply.headers.get("etag"), ...headers } }));

  const first = await send(pulls);
  expect([await again(first), github.usage.primary, github.usage.secondary]).toEqual([304, 1, 2]);
  expect(await again(first, { authorization: `token ${github.token("agent")}` })).toBe(200);
  const anonymous = await send(pulls, { headers: { authorization: "" } });
  expect(anonymous.headers.get("x-ratelimit-remaining")).toBe("59");
  expect([await again(anonymous, { authorization: "" }), github.usage.primary]).toEqual([304, 4]);
  await repo.openPull();
  expect(await again(first)).toBe(200);
});

test("the hourly limit is shared by a user's tokens, and comes back at the reset", async () => {
  const { github, octokit, send, advance } = await setup();
  github.spend(github.token("agent"), 4999);
  expect(await statusOf(send("/user"))).toBe(200);
  const refused = await send("/user");
  const reset = Date.parse("2030-01-01T01:00:00Z") / 1000;

  expect(refused.status).toBe(403);
  expect(Object.fromEntries(refused.headers)).toMatchObject({
    date: "Tue, 01 Jan 2030 00:00:00 GMT",
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": String(reset),
  });
  expect((await octokit.rest.rateLimit.get()).data.rate).toEqual({
    limit: 5000,
    used: 5000,
    remaining: 0,
    reset,
  });
  expect(github.usage.trips).toMatchObject([{ limit: "requestsPerHour", user: "agent" }]);
  advance(3600);
  expect(await statusOf(send("/user"))).toBe(200);
});

test.each([
  { limit: "pointsPerMinute", allowed: 900, gap: 0, wait: 60, method: "GET" },
  { limit: "writesPerMinute", allowed: 80, gap: 0.5, wait: 20, method: "POST" },
  { limit: "writesPerHour", allowed: 500, gap: 1, wait: 3100, method: "POST" },
])("$limit refuses after $allowed requests, and says truly how long to wait", async (row) => {
  const { github, token, advance } = await setup({ validate: false });
  await (await github.addRepo("acme/shop")).openPull();
  const body = row.method === "POST" ? '{"body":"hello"}' : undefined;
  const send = () =>
    github.directFetch(github.apiUrl + comments, {
      method: row.method,
      headers: { authorization: `token ${token}` },
      body,
    });
  for (let i = 0; i < row.allowed; i++, advance(row.gap)) expect((await send()).ok).toBe(true);

  expect((await send()).headers.get("retry-after")).toBe(String(row.wait));
  advance(row.wait - 1);
  expect((await send()).status).toBe(403);
  advance(1);
  expect((await send()).ok).toBe(true);
  expect(github.usage.trips.map(({ limit }) => limit)).toEqual([row.limit, row.limit]);
});

test("with limits off there are no such headers, and /rate_limit is not found", async () => {
  const { send } = await setup({ limits: false });
  expect([...(await send("/user")).headers.keys()].filter((name) => name.includes("ratelimit"))).toEqual([]);
  expect(await statusOf(send("/rate_limit"))).toBe(404);
});
