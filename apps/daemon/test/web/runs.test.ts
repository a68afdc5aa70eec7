import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { createApp } from "../../src/web/app.tsx";
import { openTestSource } from "../overview/source.ts";

describeDatabases((dialect) => {
  test("the link to older runs leads on to the last, and a failed review has a page with its cure", async () => {
    const source = await openTestSource(dialect);
    const app = createApp({ source, log: console, loopback: false });
    const load = async (path) => (await app.request(path)).text();
    const keysIn = (html) => [...html.matchAll(/href="\/runs\/([^"]+)"/g)].map(([, key]) => key);
    expect(await load("/")).toMatch(/Nothing needs a person.*Nothing was spent.*No runs yet/s);

    await source.fail("oldest", 1);
    for (let number = 2; number <= 52; number++) await source.record(`run-${number}`, number);
    const first = await load("/runs?after=nonsense");
    const second = await load(/rel="next" href="([^"]+)"/.exec(first)[1]);

    expect([keysIn(first).length, keysIn(second)]).toEqual([50, ["run-2", "oldest"]]);
    expect(second).not.toContain('rel="next"');
    expect(await load("/runs/oldest")).toContain("<code>pr-review-agent runs retry oldest</code>");
  });
});
