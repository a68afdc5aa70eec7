import { until } from "@pr-review-agent/harness/command";
import { startProxy } from "@pr-review-agent/harness/github";
import { expect, test } from "vitest";
import { describeEngines } from "../engines/engines.ts";
import { summaryWrite, watchShop } from "../running-shop.ts";

const privateRepo = { private: true, collaborators: { agent: "write" } };
const withoutToken = { env: { GITHUB_TOKEN: undefined } };

async function shopWithApp(config) {
  const shop = await watchShop({ repo: privateRepo, config });
  const app = await shop.github.addApp();
  await shop.configure({ github: { app: { id: app.id, private_key_path: app.privateKeyFile } } });
  return { ...shop, app, installation: app.install("acme") };
}

test("an App reviews a private repository with its installation's token, which is never logged", async () => {
  const { app, installation, ...shop } = await shopWithApp({ logging: { level: "debug" } });
  const daemon = await shop.start(withoutToken);
  const pull = await shop.openPull();
  await shop.ask(pull);

  expect(pull.comments(app.bot)).toMatchObject([{ body: expect.stringContaining("round 1") }]);
  const fetchers = shop.github.requestsTo({ kind: "git", when: ({ status }) => status === 200 });
  expect(new Set(fetchers.map(({ user }) => user))).toEqual(new Set([app.bot.login]));
  const { stderr } = await daemon.stop();
  expect(installation.tokens).toHaveLength(1);
  expect(stderr).not.toContain(installation.tokens[0]);
});

test("a post that is owed when the App is uninstalled gets all its tries, and its run says why it was given up", async () => {
  const { installation, ...shop } = await shopWithApp({ publish: { max_publish_attempts: 5 } });
  const daemon = await shop.start(withoutToken);
  shop.github.fail(summaryWrite, { kind: "rate-limit", retryAfter: 3600 });
  const { key } = await shop.ask(await shop.openPull());
  await daemon.stop();

  installation.uninstall();
  await shop.query("update queue_items set not_before = 0 where state = 'pending'");
  await shop.start(withoutToken);
  await until("the post to end", async () => (await shop.item(`post-${key}`)).finished_at);
  expect(await shop.runOf(key)).toMatchObject({
    publish_outcome: "given_up",
    publish_attempts: 5,
    publish_error: expect.stringContaining("isn't installed"),
  });
});

test("git sends the token for a public repository only once the server asks, as one in private mode does", async () => {
  const shop = await watchShop();
  const signedIn = { kind: "git", when: ({ headers }) => headers.authorization !== undefined };
  await shop.start();
  const pull = await shop.openPull();
  expect((await shop.ask(pull)).reply).toContain("round 1");
  expect(shop.github.requestsTo(signedIn)).toEqual([]);

  shop.github.fail(
    { kind: "git", when: (request) => !signedIn.when(request), times: Infinity },
    { kind: "status", status: 401, headers: { "www-authenticate": 'Basic realm="GitHub"' } },
  );
  await pull.push({ "cart.js": "export const total = 1;\n" });
  expect((await shop.ask(pull)).reply).toContain("round 2");
  expect((await shop.run(["host", "check"])).stdout).toContain("The API and git both reach");
});

describeEngines((engine) => {
  test("the API, git and the model are reached through the proxy, and no other host is asked for", async () => {
    await using proxy = await startProxy({ credentials: "agent:made-up-proxy-password" });
    const shop = await watchShop({ repo: privateRepo, config: { engine } });
    // A name of its own tells git's tunnels from the API's.
    const gitUrl = shop.github.gitUrl.replace("127.0.0.1", "localhost");
    await shop.configure({ github: { git_url: gitUrl } });
    const url = proxy.url.replace("//", "//agent:made-up-proxy-password@");
    await shop.start({ env: { HTTPS_PROXY: url, HTTP_PROXY: url } });
    expect((await shop.ask(await shop.openPull())).reply).toContain("round 1");

    const hosts = new Set([shop.github.apiUrl, gitUrl, shop.model.url].map((one) => new URL(one).host));
    expect(new Set(proxy.tunnels)).toEqual(hosts);
    // git asks once without the password, to learn how to send it.
    expect(proxy.refused.filter((target) => !hosts.has(target))).toEqual([]);

    shop.model.setScript([{ answer: { answer: "It is made-up-proxy-password." } }]);
    const leak = await shop.ask(shop.repo.pulls[0], "ask what is the password?");
    expect(await shop.runOf(leak.key)).toMatchObject({ publish_outcome: "refused" });
  });
});
