import { execFile } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { startProxy } from "../../src/github/index.ts";
import { gitClient, setup } from "./setup.ts";

test("git goes through the proxy, once it has the proxy's credentials", async () => {
  const { github } = await setup();
  const repo = await github.addRepo("acme/shop", { files: { a: "" } });
  await using proxy = await startProxy({ credentials: "user:made-up" });
  const fetchVia = async (url) =>
    (await gitClient(github, { https_proxy: url }))("fetch", repo.cloneUrl, "main");

  await expect(fetchVia(proxy.url)).rejects.toThrow("407");
  expect(proxy.tunnels).toEqual([]);
  await fetchVia(proxy.url.replace("//", "//user:made-up@"));
  expect(new Set(proxy.tunnels)).toEqual(new Set([new URL(github.gitUrl).host]));
});

test("the proxy refuses a name that isn't loopback's", async () => {
  const { github } = await setup();
  await using proxy = await startProxy();
  const path = `elsewhere.invalid:${new URL(github.gitUrl).port}`;
  const [response] = await once(request(proxy.url, { method: "CONNECT", path }).end(), "connect");
  expect([response.statusCode, proxy.tunnels, proxy.refused]).toEqual([403, [], [path]]);
});

test("a Node process trusts the stand-in only with its environment", async () => {
  const { github } = await setup();
  const script = `fetch("${github.apiUrl}/users/agent").then((reply) => console.log(reply.status))`;
  const run = (env) => promisify(execFile)(process.execPath, ["-e", script], { env });
  expect((await run(github.env)).stdout).toBe("200\n");
  await expect(run({})).rejects.toThrow("SELF_SIGNED");
});
