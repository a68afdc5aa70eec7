/** Dollars per million tokens. */
export interface Prices {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface BudgetSettings {
  /** False is the brake: nothing is admitted. */
  enabled: boolean;
  maxRunTokens: number;
  sessionTokens: number;
  dailyTokens: number;
  weeklyTokens: number;
  perContributorPct?: number;
  perRepoPct?: number;
  outsidersPct?: number;
  /** Needs `prices`. */
  monthlyUsd?: number;
  prices?: Prices;
}

export interface PacingSettings {
  minReviewIntervalSeconds: number;
  mentionMinReviewIntervalSeconds: number;
  maxReviewsPerPullRequest: number;
}

export interface Problem {
  /** As it is written in the configuration, such as `budget.max_run_tokens`. */
  setting: string;
  message: string;
}
