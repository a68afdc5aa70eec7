import type { Context } from "../context.ts";
import type { PullId } from "../types.ts";
import { loadPullRecord } from "./history.ts";
import { atomically, pullColumns, toJson } from "./tables.ts";

export interface DismissRequest {
  numbers: readonly number[];
  reason?: string;
  /** A user id. */
  by?: number;
}

export interface Dismissed {
  /** Now or earlier. */
  dismissed: number[];
  /** Never given to a finding of this pull request. */
  unknown: number[];
}

export function dismiss(
  context: Context,
  pull: PullId,
  { numbers, reason, by }: DismissRequest,
): Promise<Dismissed> {
  return atomically(context.db, async (trx) => {
    const { rounds } = await loadPullRecord(trx, pull);
    const findings = rounds.flatMap(({ content }) => content?.findings ?? []);
    const highest = rounds.at(-1)?.lastNumber ?? 0;
    const isKnown = (number: number): boolean => Number.isInteger(number) && number >= 1 && number <= highest;
    const asked = [...new Set(numbers)];
    const dismissed = asked.filter(isKnown);
    const storedReason = reason && !context.holdsSecret(reason) ? toJson(reason) : null;

    for (const number of dismissed) {
      await trx
        .insertInto("dismissals")
        .values({
          ...pullColumns(pull),
          finding: number,
          fingerprint: toJson(findings.find((finding) => finding.number === number)?.fingerprint),
          reason: storedReason,
          dismissed_by: by,
          dismissed_at: context.now(),
        })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    return { dismissed, unknown: asked.filter((number) => !isKnown(number)) };
  });
}
