import type { Refusal } from "./spending.ts";
import { DAY_MS, formatTime, HOUR_MS } from "./units.ts";

const ITEMS_IN_A_ROW = 3;
const REMEMBERED_KEYS = 20;
const MAX_RESET_MS = 31 * DAY_MS;

/** A run that never reached the provider, or timed out, says nothing of it and has no outcome. */
export type Outcome =
  /** The provider works, whatever became of the run. */
  | { kind: "answered" }
  /** 401, 429, 5xx or no connection. */
  | { kind: "outage" }
  | { kind: "usage_limit"; resetAt?: number };

/** With `breakerOpen`, the failure is not the item's fault and should cost it no attempt. */
export type Verdict = { breakerOpen: false } | { breakerOpen: true; retryAt: number; sentence: string };

type Cause = "usage_limit" | "outage";

export type BreakerReport =
  | { state: "closed" }
  /** `probing` means that `until` has passed, and one run at a time is let through. */
  | { state: "open" | "probing"; cause: Cause; since: number; until: number; sentence: string };

interface Trip {
  cause: Cause;
  since: number;
  until: number;
  /** How many intervals it has been open for. */
  intervals: number;
  /** The provider gave `until`, so no probe is needed after it. */
  resetKnown: boolean;
}

export interface Breaker {
  /** The different items that have failed since the last success, the latest last. */
  failedKeys: string[];
  trip?: Trip;
}

export const closed: Breaker = { failedKeys: [] };

export function asOf(breaker: Breaker, now: number): Breaker {
  return breaker.trip?.resetKnown && now >= breaker.trip.until ? closed : breaker;
}

function nextTrip(last: Trip | undefined, cause: Cause, now: number, firstMs: number): Trip {
  // Runs that were already under way when it opened are no news.
  if (last && now < last.until && (last.cause === cause || cause === "outage")) return last;
  const intervals = last?.cause === cause ? last.intervals : 0;
  const [first, longest] = cause === "outage" ? [firstMs, HOUR_MS / 2] : [5 * firstMs, 5 * HOUR_MS];
  const until = now + Math.min(first * 2 ** intervals, longest);
  return { cause, since: last?.since ?? now, until, intervals: intervals + 1, resetKnown: false };
}

export function afterOutcome(
  breaker: Breaker,
  key: string,
  outcome: Outcome,
  now: number,
  firstMs: number,
): Breaker {
  const { trip } = breaker;
  if (outcome.kind === "answered") {
    // A run can end well just after another has used the account up.
    return trip?.cause === "usage_limit" && now < trip.until ? breaker : closed;
  }
  const failedKeys = [...breaker.failedKeys.filter((other) => other !== key), key].slice(-REMEMBERED_KEYS);
  if (outcome.kind === "outage") {
    if (!trip && failedKeys.length < ITEMS_IN_A_ROW) return { failedKeys };
    return { failedKeys, trip: nextTrip(trip, "outage", now, firstMs) };
  }
  const next = nextTrip(trip, "usage_limit", now, firstMs);
  const { resetAt = 0 } = outcome;
  if (!(resetAt > now)) return { failedKeys, trip: next };
  const until = Math.min(Math.max(Math.ceil(resetAt), next.resetKnown ? next.until : 0), now + MAX_RESET_MS);
  return { failedKeys, trip: { ...next, until, resetKnown: true } };
}

function describe({ cause, until, resetKnown }: Trip): string {
  const why =
    cause === "usage_limit"
      ? "The model provider says that the account's usage limit or credit is used up"
      : "The model provider is down or refuses the key";
  return `${why}; ${resetKnown ? "reviews go on at" : "one review at a time tries it again from"} ${formatTime(until)}.`;
}

export function verdictOf({ trip }: Breaker, outcome: Outcome): Verdict {
  if (!trip || outcome.kind === "answered") return { breakerOpen: false };
  return { breakerOpen: true, retryAt: trip.until, sentence: describe(trip) };
}

export function reportOf({ trip }: Breaker, now: number): BreakerReport {
  if (!trip) return { state: "closed" };
  const { cause, since, until } = trip;
  return { state: now < until ? "open" : "probing", cause, since, until, sentence: describe(trip) };
}

export function breakerRefusal(
  { trip, failedKeys }: Breaker,
  {
    key,
    now,
    firstMs,
    probeExpiresAt,
  }: { key: string; now: number; firstMs: number; probeExpiresAt?: number },
): Refusal | undefined {
  if (!trip) return undefined;
  // Others get the first chance to probe, or an item that fails for its own reasons would keep it open for ever.
  const yields = !trip.resetKnown && failedKeys.includes(key);
  const retryAt = Math.max(trip.until + (yields ? Math.ceil(firstMs / 4) : 0), probeExpiresAt ?? 0);
  if (now >= retryAt) return undefined;
  return {
    cause: "breaker",
    retryAt,
    freesAt: trip.resetKnown ? trip.until : undefined,
    sentence: describe(trip),
  };
}
