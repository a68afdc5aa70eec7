import type { PacingSettings } from "./settings.ts";
import { DAY_MS } from "./units.ts";

export type Paced = { ok: true } | { ok: false; retryAt: number; setting: string; sentence: string };

/** Whether a pull request may have another review now. `reviewTimes` are when its reviews were recorded. */
export function pace(
  { now, reviewTimes, automatic }: { now: number; reviewTimes: readonly number[]; automatic: boolean },
  settings: PacingSettings,
): Paced {
  const latestFirst = reviewTimes.toSorted((a, b) => b - a);
  const [seconds, setting] = automatic
    ? [settings.minReviewIntervalSeconds, "budget.min_review_interval_seconds"]
    : [settings.mentionMinReviewIntervalSeconds, "budget.mention_min_review_interval_seconds"];
  const perDay = settings.maxReviewsPerPullRequest;
  if (!Number.isInteger(perDay) || perDay < 1) {
    throw new RangeError(
      `budget.max_reviews_per_pull_request must be a whole number above 0, but it is ${perDay}.`,
    );
  }

  const apartAt = (latestFirst[0] ?? -Infinity) + seconds * 1000;
  const underCountAt = (latestFirst[perDay - 1] ?? -Infinity) + DAY_MS;
  if (now >= apartAt && now >= underCountAt) return { ok: true };
  if (apartAt > underCountAt) {
    const sentence = `Reviews of one pull request are at least ${seconds} s apart (\`${setting}\`).`;
    return { ok: false, retryAt: apartAt, setting, sentence };
  }
  return {
    ok: false,
    retryAt: underCountAt,
    setting: "budget.max_reviews_per_pull_request",
    sentence: `This pull request has had all its reviews for one day, which is ${perDay} (\`budget.max_reviews_per_pull_request\`).`,
  };
}
