import type { Prices } from "./settings.ts";
import type { TokenCounts } from "./spending.ts";

const CACHE_READS_PER_TOKEN = 10;

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
/** Money is stored in millionths of a dollar, so sums are exact. A price per million tokens is then one token's. */
export const MICROS_PER_USD = 1e6;

/** An input, cache-write or output token, or ten cache-read tokens, rounded up. */
export function budgetTokens({ input, output, cacheRead, cacheWrite }: TokenCounts): number {
  return input + cacheWrite + output + Math.ceil(cacheRead / CACHE_READS_PER_TOKEN);
}

export function priceOf({ input, output, cacheRead, cacheWrite }: TokenCounts, prices: Prices): number {
  return Math.round(
    input * prices.input +
      output * prices.output +
      cacheRead * prices.cacheRead +
      cacheWrite * prices.cacheWrite,
  );
}

/** All output, as a rule. But with some providers ten cache reads cost more than an output token. */
export function worstPrice(tokens: number, { input, output, cacheRead, cacheWrite }: Prices): number {
  return Math.round(tokens * Math.max(output, input, cacheWrite, cacheRead * CACHE_READS_PER_TOKEN));
}

export function formatNumber(value: number): string {
  return value.toLocaleString("en-US");
}

export function formatUsd(micros: number): string {
  return `$${(Math.ceil(micros / 1e4) / 100).toFixed(2)}`;
}

/** Rounded up to the minute. */
export function formatTime(time: number): string {
  const minute = new Date(Math.ceil(time / 60_000) * 60_000);
  return `${minute.toISOString().slice(0, 16).replace("T", " ")} UTC`;
}
