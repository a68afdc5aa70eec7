import type { BudgetSettings } from "./settings.ts";
import type { RunRequest, WindowName } from "./spending.ts";
import { DAY_MS, HOUR_MS, MICROS_PER_USD, worstPrice } from "./units.ts";

/** The rest of a shared window is kept for what people ask for. */
export const AUTOMATIC_PCT = 85;

export type Measure = "tokens" | "micro_usd";

export interface Window {
  name: WindowName;
  setting: string;
  /** Whose spending it counts. */
  account: string;
  measure: Measure;
  lengthMs: number;
  cap: number;
  /** What one reservation takes of it. */
  run: number;
}

export type Accounts = ReturnType<typeof accountsOf>;

export const EVERYONE = "everyone";
export const OUTSIDERS = "outsiders";

export function accountsOf(request: RunRequest): {
  repo: string;
  requester: string;
  outsiders: string | null;
} {
  const idOrName = (id: number | undefined, name: string): string =>
    id === undefined ? `name:${name.toLowerCase()}` : `id:${id}`;
  return {
    repo: `repo:${idOrName(request.repoId, request.repo)}`,
    requester: `requester:${idOrName(request.requesterId, request.requester)}`,
    outsiders: request.automatic && request.outsider ? OUTSIDERS : null,
  };
}

export function sharedWindows(settings: BudgetSettings): Window[] {
  const { maxRunTokens, monthlyUsd, prices } = settings;
  const tokens = (name: WindowName, lengthMs: number, cap: number): Window => ({
    name,
    setting: `budget.${name}_tokens`,
    account: EVERYONE,
    measure: "tokens",
    lengthMs,
    cap,
    run: maxRunTokens,
  });
  const windows = [
    tokens("session", 5 * HOUR_MS, settings.sessionTokens),
    tokens("daily", DAY_MS, settings.dailyTokens),
    tokens("weekly", 7 * DAY_MS, settings.weeklyTokens),
  ];
  if (monthlyUsd === undefined || !prices) return windows;
  return windows.concat({
    name: "monthly",
    setting: "budget.monthly_usd",
    account: EVERYONE,
    measure: "micro_usd",
    lengthMs: 30 * DAY_MS,
    cap: Math.round(monthlyUsd * MICROS_PER_USD),
    run: worstPrice(maxRunTokens, prices),
  });
}

/** The shares of the daily cap that are set, for the accounts that are given. Each has room for one run. */
export function shareWindows(settings: BudgetSettings, accounts: Partial<Accounts>): Window[] {
  const { dailyTokens, maxRunTokens: run } = settings;
  const shares = [
    ["contributor", "budget.per_contributor_pct", settings.perContributorPct, accounts.requester],
    ["repo", "budget.per_repo_pct", settings.perRepoPct, accounts.repo],
    ["outsiders", "budget.outsiders_pct", settings.outsidersPct, accounts.outsiders],
  ] as const;
  return shares.flatMap(([name, setting, pct, account]) => {
    if (pct === undefined || !account) return [];
    const cap = Math.max(run, Math.floor((dailyTokens * pct) / 100));
    return { name, setting, account, measure: "tokens", lengthMs: DAY_MS, cap, run };
  });
}

/** How full this kind of run may make a window. */
export function limitOf({ account, cap }: Window, automatic: boolean): number {
  return automatic && account === EVERYONE ? Math.floor((cap * AUTOMATIC_PCT) / 100) : cap;
}
