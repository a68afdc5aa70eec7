import { sign } from "node:crypto";
import { App, Octokit } from "octokit";
import { expect, test } from "vitest";
import { client, gitClient, setup, shop, statusOf } from "./setup.ts";

function signIn(github, { id, privateKey }) {
  const Bound = Octokit.defaults({
    baseUrl: github.apiUrl,
    request: { fetch: github.fetch },
    retry: { enabled: false },
    throttle: { enabled: false },
  });
  return new App({ appId: id, privateKey, Octokit: Bound, log: { warn() {} } });
}

test("an App finds its installations, and each sees and writes only what it covers", async () => {
  const { github } = await setup({ now: Date.now });
  const repo = await github.addRepo("acme/shop", { private: true });
  const pull = await repo.openPull();
  await (await github.addRepo("acme/other")).openPull();
  const app = await github.addApp("reviewer");
  const { id } = app.install("acme", [repo]);
  const personal = app.install(github.user("maintainer"));
  const signedIn = signIn(github, app);
  const { apps } = signedIn.octokit.rest;

  expect((await apps.getAuthenticated()).data.slug).toBe("reviewer");
  expect((await apps.listInstallations()).data).toMatchObject([{ id }, { id: personal.id }]);
  expect((await apps.getRepoInstallation(shop)).data.id).toBe(id);
  expect((await apps.getOrgInstallation({ org: "acme" })).data.id).toBe(id);
  expect((await apps.getUserInstallation({ username: "maintainer" })).data.id).toBe(personal.id);
  expect(await statusOf(apps.getRepoInstallation({ ...shop, repo: "other" }))).toBe(404);

  const { rest, paginate } = await signedIn.getInstallationOctokit(id);
  expect(await paginate(rest.apps.listReposAccessibleToInstallation)).toMatchObject([{ name: "shop" }]);
  const comment = { ...shop, issue_number: 1, body: "hello" };
  await rest.issues.createComment(comment);
  expect(pull.comments()).toMatchObject([{ user: { login: "reviewer[bot]", type: "Bot" } }]);
  expect(await statusOf(rest.issues.createComment({ ...comment, repo: "other" }))).toBe(403);
  expect(await statusOf(rest.users.getAuthenticated())).toBe(403);
  const other = await signedIn.getInstallationOctokit(personal.id);
  expect(await statusOf(other.rest.repos.get(shop))).toBe(404);
});

test("an installation token works for an hour, and for git as x-access-token", async () => {
  // The stand-in's clock is years off, which octokit corrects from the Date header.
  const { github, advance } = await setup();
  const repo = await github.addRepo("acme/shop", { private: true, files: { a: "" } });
  const app = await github.addApp();
  const { id } = app.install("acme");
  const { apps } = signIn(github, app).octokit.rest;
  const { token } = (await apps.createInstallationAccessToken({ installation_id: id })).data;
  const git = await gitClient(github);
  const list = (name) => git("ls-remote", repo.cloneUrl.replace("//", `//${name}:${token}@`));
  const read = () => statusOf(client(github, { auth: token }).rest.repos.get(shop));

  advance(3599);
  expect(await read()).toBe(200);
  expect(await list("x-access-token")).toContain("main");
  await expect(list("agent")).rejects.toThrow("Authentication failed");
  advance(1);
  expect(await read()).toBe(401);
  await expect(list("x-access-token")).rejects.toThrow("Authentication failed");
});

test("a JWT needs the App's own key and sound times, and opens only the App's routes", async () => {
  const { github, send } = await setup({ now: () => 1000_000 });
  const [app, other] = [await github.addApp(), await github.addApp("other")];
  await github.addRepo("acme/shop");
  const encode = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");
  const get = (path, claims, key = app.privateKey) => {
    const text = `${encode({ alg: "RS256" })}.${encode({ iss: app.id, iat: 990, exp: 1600, ...claims })}`;
    const authorization = `Bearer ${text}.${sign("sha256", Buffer.from(text), key).toString("base64url")}`;
    return statusOf(send(path, { headers: { authorization } }));
  };

  expect(await get("/app", {})).toBe(200);
  expect(await get("/app", {}, other.privateKey)).toBe(401);
  for (const claims of [{ exp: 1000 }, { exp: 1601 }, { iat: 1001 }])
    expect(await get("/app", claims)).toBe(401);
  expect(await get("/repos/acme/shop", {})).toBe(401);
  expect(await statusOf(send("/app"))).toBe(401);
});

test("an installation's tokens stop working when it is removed", async () => {
  const { github } = await setup();
  await github.addRepo("acme/shop", { private: true });
  const installation = (await github.addApp()).install("acme");
  const { repos } = client(github, { auth: installation.token() }).rest;
  expect(await statusOf(repos.get(shop))).toBe(200);
  installation.uninstall();
  expect(await statusOf(repos.get(shop))).toBe(401);
});
