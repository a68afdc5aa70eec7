import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { DAY, setUp, usage } from "./support.ts";

const prices = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
const monthly = async (governor) => (await governor.windows()).find(({ window }) => window === "monthly");

describeDatabases((dialect) => {
  test("a reservation is priced as all output, and its usage by kind, over 30 days", async () => {
    const { governor, clock, reserve, refusal } = await setUp(dialect, {
      maxRunTokens: 1e6,
      monthlyUsd: 20,
      prices,
    });
    const reservation = await reserve();
    expect(await monthly(governor)).toMatchObject({ unit: "usd", used: 0, reserved: 15, cap: 20 });
    await governor.settle(
      reservation,
      usage({ input: 1e5, output: 2e5, cacheRead: 4e6, cacheWrite: 2e5, usd: 99 }),
    );

    expect(await monthly(governor)).toMatchObject({ used: 5.25, reserved: 0, reviewsLeft: 0 });
    expect(await refusal()).toMatchObject({
      cause: "monthly",
      freesAt: clock.now + 30 * DAY,
      sentence: expect.stringContaining("another run of $15.00: $5.25 used and $0.00 reserved of $20.00"),
    });
    clock.now += 30 * DAY;
    expect(await refusal()).toBeUndefined();
  });

  test("where ten cache reads cost more than an output token, a reservation covers that", async () => {
    const dear = { input: 2.5, output: 10, cacheRead: 1.25, cacheWrite: 2.5 };
    const { governor, reserve } = await setUp(dialect, { maxRunTokens: 1e6, monthlyUsd: 20, prices: dear });
    const reservation = await reserve();
    const { reserved } = await monthly(governor);
    await governor.settle(reservation, usage({ cacheRead: 1e7 }));
    expect([reserved, (await monthly(governor)).used]).toEqual([12.5, 12.5]);
  });

  test("a run is charged at the prices that it was admitted with", async () => {
    const { governor, settings, reserve } = await setUp(dialect, { maxRunTokens: 1e6, prices });
    const reservation = await reserve();
    settings.prices = { ...prices, output: 75 };
    await governor.settle(reservation, usage({ output: 1e6 }));
    expect((await governor.total()).usd).toBe(15);
  });

  test("with no prices the engine's own figure is kept, if there is one", async () => {
    const { governor, reserve } = await setUp(dialect);
    for (const usd of [0.25, undefined, Number.NaN])
      await governor.settle(await reserve(), usage({ input: 1, usd }));
    expect((await governor.ledger()).map(({ usd }) => usd)).toEqual([undefined, undefined, 0.25]);
  });
});
