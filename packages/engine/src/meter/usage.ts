import type { TokenCounts, Usage } from "../types.ts";

export const cacheReadsPerToken = 10;

/** What one request is charged. */
export interface Charge extends TokenCounts {
  /** False if the counts are the request's bound. */
  reported: boolean;
  usd?: number;
}

function confidenceOf(charges: readonly Charge[]): Usage["confidence"] {
  if (charges.every(({ reported }) => reported)) return "exact";
  return charges.some(({ reported }) => reported) ? "estimated" : "unknown";
}

export function totalUsage(charges: readonly Charge[]): Usage {
  const sum = (field: keyof TokenCounts | "usd"): number =>
    charges.reduce((total, charge) => total + (charge[field] ?? 0), 0);
  const counts = {
    input: sum("input"),
    output: sum("output"),
    cacheWrite: sum("cacheWrite"),
    cacheRead: sum("cacheRead"),
  };
  const priced = charges.length > 0 && charges.every(({ usd }) => usd !== undefined);
  return {
    ...counts,
    budgetTokens:
      counts.input + counts.output + counts.cacheWrite + Math.ceil(counts.cacheRead / cacheReadsPerToken),
    confidence: confidenceOf(charges),
    ...(priced && { usd: sum("usd") }),
  };
}
