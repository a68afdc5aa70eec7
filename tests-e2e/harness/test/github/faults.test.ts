import { describe, expect, test } from "vitest";
import { setup } from "./setup.ts";

describe.each(["fetch", "directFetch"])("through %s", (transport) => {
  async function start(options = {}) {
    const { github, token } = await setup(options);
    const pull = await (await github.addRepo("acme/shop")).openPull();
    const send = (init = {}) =>
      github[transport](`${github.apiUrl}/repos/acme/shop/issues/1/comments`, {
        headers: { authorization: `token ${token}` },
        ...init,
      });
    const post = (signal) => send({ method: "POST", body: '{"body":"hello"}', signal });
    return { github, pull, send, post };
  }

  test.each([false, true])("a 502, a reset and a hang write only with after (%s)", async (after) => {
    const { github, pull, post } = await start();
    github.fail({}, { kind: "status", status: 502, after });
    github.fail({}, { kind: "reset", after });
    github.fail({}, { kind: "hang", after });
    expect((await post()).status).toBe(502);
    await expect(post()).rejects.toThrow("fetch failed");
    const impatient = new AbortController();
    github.after({}, () => setImmediate(() => impatient.abort(new Error("gave up"))));
    await expect(post(impatient.signal)).rejects.toThrow("gave up");

    expect(pull.comments()).toHaveLength(after ? 3 : 0);
    expect(github.requests.map(({ fault, status }) => [fault, status])).toEqual([
      ["status", 502],
      ["reset", undefined],
      ["hang", undefined],
    ]);
    expect((await post()).status).toBe(201);
  });

  test("a cut or stalled body can't be read, and a truncated one is read but isn't JSON", async () => {
    const { github, pull, send } = await start();
    pull.seedComments(5);
    for (const kind of ["cut", "stall", "truncate"]) github.fail({}, { kind });
    const cut = await send();
    expect(cut.status).toBe(200);
    await expect(cut.text()).rejects.toThrow(TypeError);
    const impatient = new AbortController();
    const stalled = (await send({ signal: impatient.signal })).text();
    impatient.abort();
    await expect(stalled).rejects.toThrow("aborted");
    const text = await (await send()).text();
    expect(text).toMatch(/^\[\{"id"/);
    expect(() => JSON.parse(text)).toThrow(SyntaxError);
  });

  test("a rate limit has its Retry-After, and a malformed entry sits among sound ones", async () => {
    const { github, pull, send } = await start();
    const [first, , third] = pull.seedComments(3);
    github.fail({}, { kind: "rate-limit", status: 429, retryAfter: 60 });
    github.fail({}, { kind: "malformed", index: 1 });
    const limited = await send();
    expect([limited.status, limited.headers.get("retry-after")]).toEqual([429, "60"]);
    expect((await (await send()).json()).map(({ id }) => id)).toEqual([first.id, "malformed", third.id]);
  });

  test("a rule lets `skip` matching requests by, and then applies `times` times", async () => {
    const { github, send, post } = await start();
    const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/comments";
    const rule = github.fail({ route, skip: 1, times: 2 }, { kind: "status", status: 500 });
    github.fail({ path: "/reactions" }, { kind: "reset" });
    for (const request of [post, send, send, post, send, send]) await request();
    expect(github.requests.map(({ status }) => status)).toEqual([201, 200, 500, 201, 500, 200]);
    expect([rule.hits, await rule.hit]).toEqual([2, github.requests[2]]);
  });

  test("hooks hold a request before and after its write", async () => {
    const { github, pull, post } = await start();
    const seen = [];
    const look = async () => {
      await new Promise(setImmediate);
      seen.push(pull.comments().length);
    };
    github.before({ method: "POST" }, look);
    github.after({ method: "POST" }, look);
    await post();
    expect(seen).toEqual([0, 1]);
  });

  test("a redirect is followed, and only the latest requests are kept", async () => {
    const { github, pull, post } = await start({ keepRequests: 1 });
    pull.repo.rename("acme/store");
    await post();
    expect(github.requests).toMatchObject([{ status: 201, user: "agent", body: { body: "hello" } }]);
  });

  test("another address is refused before any connection", async () => {
    const [{ github }, other] = [await start(), await start()];
    await expect(github[transport](`${other.github.apiUrl}/user`)).rejects.toThrow("reaches only");
    expect(other.github.requests).toEqual([]);
  });
});
