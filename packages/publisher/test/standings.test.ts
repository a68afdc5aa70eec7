import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { setup } from "./setup.ts";

describeDatabases((dialect) => {
  test("each pull request's standing comes in the order asked, however many are asked for", async () => {
    const { pull, publisher, record, now } = await setup(dialect);
    const closed = { repoId: 2 ** 40, number: pull.number };
    const unknown = Array.from({ length: 600 }, (_, place) => ({ ...pull, number: 100 + place }));
    await record("first");
    await publisher.markClosed(closed);

    const found = await publisher.standings([closed, ...unknown, pull]);
    expect(found).toEqual([
      { closed: true, runs: [] },
      ...unknown.map(() => ({ closed: false, runs: [] })),
      {
        closed: false,
        runs: [{ key: "first", kind: "review", dryRun: false, purged: false, recordedAt: now() }],
      },
    ]);
    expect(await publisher.standings([])).toEqual([]);
  });
});
