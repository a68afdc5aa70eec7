import { expect, test } from "vitest";
import { client, setup, shop, statusOf } from "./setup.ts";

const names = ({ data }) => data.map(({ name }) => name).sort();

test("a repository is found in any letter case and by id, and a private one only by those with access", async () => {
  const { github, octokit, token } = await setup();
  const repo = await github.addRepo("acme/shop");
  const anonymous = client(github);
  expect((await anonymous.request("GET /repos/ACME/Shop")).data.full_name).toBe("acme/shop");
  expect((await anonymous.request(`GET /repositories/${repo.id}`)).data.full_name).toBe("acme/shop");

  repo.private = true;
  expect(await statusOf(anonymous.rest.repos.get(shop))).toBe(404);
  expect(await statusOf(octokit.rest.repos.get(shop))).toBe(404);
  repo.grant("agent");
  expect((await octokit.rest.repos.get(shop)).data.permissions).toMatchObject({ push: true, admin: false });
  github.revoke(token);
  expect(await statusOf(octokit.rest.repos.get(shop))).toBe(401);
});

test("a former name redirects reads with 301 and writes with 307, until it is taken again", async () => {
  const { github, octokit } = await setup();
  const repo = await github.addRepo("acme/shop");
  const pull = await repo.openPull();
  repo.rename("other/store");
  await octokit.rest.pulls.list({ ...shop, state: "all" });
  await octokit.rest.issues.createComment({ ...shop, issue_number: 1, body: "hello" });

  expect(github.requests.map(({ status, url }) => `${status} ${url}`)).toEqual([
    "301 /api/v3/repos/acme/shop/pulls?state=all",
    `200 /api/v3/repositories/${repo.id}/pulls?state=all`,
    "307 /api/v3/repos/acme/shop/issues/1/comments",
    `201 /api/v3/repositories/${repo.id}/issues/1/comments`,
  ]);
  expect(pull.comments("agent")).toHaveLength(1);
  const successor = await github.addRepo("acme/shop");
  expect((await octokit.rest.repos.get(shop)).data.id).toBe(successor.id);
  successor.delete();
  expect(await statusOf(octokit.rest.repos.get(shop))).toBe(404);
});

test("a user's private repositories are listed only at /user/repos, and a user is no organisation", async () => {
  const { github, octokit } = await setup();
  await github.addRepo("agent/open");
  await github.addRepo("agent/own", { private: true });
  await github.addRepo("acme/shop", { archived: true });
  await github.addRepo("acme/shared", { private: true, collaborators: { agent: "read" } });
  await github.addRepo("acme/hidden", { private: true });
  const { repos } = octokit.rest;

  expect(names(await repos.listForUser({ username: "agent" }))).toEqual(["open"]);
  expect(names(await repos.listForAuthenticatedUser())).toEqual(["open", "own", "shared"]);
  expect(names(await repos.listForAuthenticatedUser({ affiliation: "owner" }))).toEqual(["open", "own"]);
  expect((await repos.listForOrg({ org: "Acme", sort: "full_name" })).data).toMatchObject([
    { name: "shared", archived: false },
    { name: "shop", archived: true },
  ]);
  expect(await statusOf(repos.listForOrg({ org: "agent" }))).toBe(404);
});

test("somebody's permission is told only to a caller with write access", async () => {
  const { github, octokit } = await setup();
  const repo = await github.addRepo("acme/shop", { collaborators: { maintainer: "maintain" } });
  github.user("stranger");
  const ask = (username) => octokit.rest.repos.getCollaboratorPermissionLevel({ ...shop, username });

  expect(await statusOf(ask("maintainer"))).toBe(403);
  repo.grant("agent");
  expect((await ask("maintainer")).data).toMatchObject({ permission: "write", role_name: "maintain" });
  expect((await ask("stranger")).data.permission).toBe("read");
  expect(await statusOf(ask("nobody"))).toBe(404);
});

test("users are found by login, by id and by their token", async () => {
  const { github, octokit } = await setup();
  github.user("helper[bot]", { id: 42 });
  expect((await octokit.rest.users.getByUsername({ username: "Helper[bot]" })).data.id).toBe(42);
  expect((await octokit.request("GET /user/42")).data.type).toBe("Bot");
  expect((await octokit.rest.users.getAuthenticated()).data.login).toBe("agent");
  expect(await statusOf(client(github).rest.users.getAuthenticated())).toBe(401);
});
