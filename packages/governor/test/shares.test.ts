import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { DAY, setUp } from "./support.ts";

describeDatabases((dialect) => {
  test("a requester's share stops that requester alone, in any letter case", async () => {
    const { clock, spend, refusal } = await setUp(dialect, { dailyTokens: 1000, perContributorPct: 15 });
    await spend(51, { requester: "Maintainer" });
    const refused = await refusal({ requester: "maintainer", repo: "acme/other" });
    expect(refused).toMatchObject({ cause: "contributor", freesAt: clock.now + DAY });
    expect(await refusal({ requester: "reviewer" })).toBeUndefined();
  });

  test("a repository's share counts open runs, and follows its id through a rename", async () => {
    const { reserve, refusal } = await setUp(dialect, { dailyTokens: 1000, perRepoPct: 15 });
    await reserve({ repoId: 7, repo: "acme/old" });
    expect((await refusal({ repoId: 7, repo: "acme/new" })).cause).toBe("repo");
    expect(await refusal({ repoId: 8, repo: "acme/old" })).toBeUndefined();
  });

  test("outsiders share one allowance, which only their automatic reviews use", async () => {
    const { spend, refusal } = await setUp(dialect, { dailyTokens: 1000, outsidersPct: 20 });
    const stranger = (requester) => ({ requester, outsider: true, automatic: true });
    await spend(100, { automatic: true });
    await spend(100, stranger("first"));
    await spend(1, stranger("second"));
    expect((await refusal(stranger("third"))).cause).toBe("outsiders");
    expect(await refusal({ ...stranger("third"), automatic: false })).toBeUndefined();
    expect(await refusal({ automatic: true })).toBeUndefined();
  });

  test("a share that is smaller than a run has room for one, even an automatic one", async () => {
    const { reserve, refusal } = await setUp(dialect, { dailyTokens: 1000, perRepoPct: 1 });
    await reserve({ automatic: true });
    expect((await refusal()).cause).toBe("repo");
  });
});
