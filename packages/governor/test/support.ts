import { newDatabase } from "@pr-review-agent/harness/support";
import { openStore } from "@pr-review-agent/store";
import { expect, onTestFinished } from "vitest";
import { createGovernor, migrations } from "../src/index.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Windows so large that only those which a test sets can fill. */
export const roomy = {
  enabled: true,
  maxRunTokens: 100,
  sessionTokens: 1e9,
  dailyTokens: 1e9,
  weeklyTokens: 1e9,
};

export const run = (fields = {}) => ({
  ...{ key: "1-1-opened", repo: "acme/app", requester: "maintainer", automatic: false, outsider: false },
  ...{ engine: "api", model: "model", mode: "full", ...fields },
});

export const usage = (fields) => ({
  input: 0,
  output: 0,
  cacheRead: 0,
  cacheWrite: 0,
  confidence: "exact",
  ...fields,
});

/** A governor on a clock that only the test moves, with settings that the test can change. */
export async function setUp(dialect, overrides = {}, options = {}) {
  const location = await newDatabase(dialect);
  const store = await openStore({ ...location, migrations: [migrations] });
  onTestFinished(() => store.close());
  const clock = { now: Date.parse("2030-01-15T12:00:00Z") };
  const settings = { ...roomy, ...overrides };
  const governor = createGovernor({
    ...store,
    settings: () => ({ ...settings }),
    now: () => clock.now,
    ...options,
  });

  async function reserve(fields = {}) {
    const answer = await governor.reserve(run(fields));
    expect(answer.refusal).toBeUndefined();
    return answer.reservation;
  }
  const spend = async (input, fields = {}) => governor.settle(await reserve(fields), usage({ input }));

  /** Why a run would be refused, if it would. Leaves nothing reserved. */
  async function refusal(fields = {}) {
    const answer = await governor.reserve(run(fields));
    if (answer.ok) await governor.settle(answer.reservation);
    return answer.refusal;
  }
  return { location, store, governor, clock, settings, reserve, spend, refusal };
}
