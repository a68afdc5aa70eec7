import type { FullReason, IncrementalMinimums, PreviousRound } from "../types.ts";
import type { History } from "./history.ts";

/** Marks the key of a round whose diff didn't start at its stated merge base, so that nothing is built on it. */
const SEVERAL = "+several-merge-bases";

export function roundKey(filterKey: string, { mergeBases }: History): string {
  return mergeBases.length > 1 ? filterKey + SEVERAL : filterKey;
}

interface Round {
  history: History;
  filterKey: string;
  minimums: IncrementalMinimums;
  now: number;
}

/** Why a later round is full, as far as can be told without the old head. */
export function plainlyFull(
  previous: PreviousRound,
  { history, filterKey, minimums, now }: Round,
): FullReason | undefined {
  if (history.mergeBases.length > 1 || previous.exclusionsKey === filterKey + SEVERAL)
    return "several_merge_bases";
  if (previous.exclusionsKey !== filterKey) return "exclusions_changed";
  if (previous.headSha === history.headSha && previous.mergeBase === history.mergeBases[0])
    return "nothing_moved";
  if (minimums.minSeconds && now - previous.at < minimums.minSeconds * 1000) return "too_soon";
  return undefined;
}
