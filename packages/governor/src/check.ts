import type { BudgetSettings, Prices, Problem } from "./settings.ts";
import { formatNumber, formatUsd } from "./units.ts";
import { AUTOMATIC_PCT, limitOf, sharedWindows, type Window } from "./windows.ts";

type Rule = [isFine: (value: number) => boolean, wanted: string];

const tokens: Rule = [(value) => Number.isSafeInteger(value) && value > 0, "a whole number above 0"];
const percent: Rule = [(value) => value >= 0 && value <= 100, "a number from 0 to 100"];
const dollars: Rule = [(value) => value > 0, "a number above 0"];
const price: Rule = [(value) => value >= 0, "a number of dollars per million tokens, 0 or more"];
const cachePrice: Rule = [price[0], `${price[1]} (the input price, where the provider has no cache)`];

function required(setting: string, value: number | undefined, [isFine, wanted]: Rule): Problem[] {
  if (value !== undefined && Number.isFinite(value) && isFine(value)) return [];
  return [{ setting, message: `${setting} must be ${wanted}, but it is ${value ?? "missing"}.` }];
}

function optional(setting: string, value: number | undefined, rule: Rule): Problem[] {
  return value === undefined ? [] : required(setting, value, rule);
}

function priceProblems(prices: Partial<Prices> | undefined, monthlyUsd: number | undefined): Problem[] {
  if (prices) {
    return [
      ...required("engine.prices.input", prices.input, price),
      ...required("engine.prices.output", prices.output, price),
      ...required("engine.prices.cache_read", prices.cacheRead, cachePrice),
      ...required("engine.prices.cache_write", prices.cacheWrite, cachePrice),
    ];
  }
  if (monthlyUsd === undefined) return [];
  const message =
    "budget.monthly_usd needs engine.prices, to know what a run costs; set those, or remove it.";
  return [{ setting: "budget.monthly_usd", message }];
}

function neverFits({ setting, measure, run }: Window): Problem {
  const least = Math.ceil((run * 100) / AUTOMATIC_PCT);
  const [size, cure] =
    measure === "tokens"
      ? [`${formatNumber(run)} tokens`, formatNumber(least)]
      : [formatUsd(run), formatUsd(least)];
  return {
    setting,
    message: `A run reserves ${size}, which is over ${AUTOMATIC_PCT}% of ${setting}, so no automatic review could ever start; raise that to at least ${cure}, or lower budget.max_run_tokens.`,
  };
}

/** All that is wrong with the settings. None means that a run fits in every empty window. */
export function checkBudget(
  settings: Omit<BudgetSettings, "prices"> & { prices?: Partial<Prices> },
): Problem[] {
  const malformed = [
    ...required("budget.max_run_tokens", settings.maxRunTokens, tokens),
    ...required("budget.session_tokens", settings.sessionTokens, tokens),
    ...required("budget.daily_tokens", settings.dailyTokens, tokens),
    ...required("budget.weekly_tokens", settings.weeklyTokens, tokens),
    ...optional("budget.per_contributor_pct", settings.perContributorPct, percent),
    ...optional("budget.per_repo_pct", settings.perRepoPct, percent),
    ...optional("budget.outsiders_pct", settings.outsidersPct, percent),
    ...optional("budget.monthly_usd", settings.monthlyUsd, dollars),
    ...priceProblems(settings.prices, settings.monthlyUsd),
  ];
  const tooSmall = sharedWindows(settings as BudgetSettings)
    .filter((window) => window.run > limitOf(window, true))
    .filter((window) => !malformed.some(({ setting }) => setting === window.setting));
  return [...malformed, ...tooSmall.map(neverFits)];
}
