import type { Context } from "./context.ts";
import { type Level, levelsOf } from "./levels.ts";
import { openReservations } from "./reservations.ts";
import type { WindowReport } from "./spending.ts";
import { columns, readAll, spentAfter } from "./totals.ts";
import { DAY_MS, MICROS_PER_USD } from "./units.ts";
import { EVERYONE, OUTSIDERS, sharedWindows, shareWindows } from "./windows.ts";

/** However small runs are, the last one still needs room for a whole reservation. */
function reviewsLeft({ cap, used, reserved, run }: Level, average: number): number {
  const spare = cap - used - reserved - run;
  return spare < 0 ? 0 : 1 + Math.floor(spare / (average || run || 1));
}

export async function windowReports(context: Context): Promise<WindowReport[]> {
  const { db } = context;
  const [now, settings] = [context.now(), context.settings()];
  const windows = [...sharedWindows(settings), ...shareWindows(settings, { outsiders: OUTSIDERS })];
  const levels = await levelsOf(db, windows, await openReservations(db), now);
  const lastWeek = columns.map((column) => spentAfter(EVERYONE, column, now - 7 * DAY_MS));
  const [tokens = 0, microUsd = 0, runs = 0] = await readAll(db, lastWeek);

  return levels.map((level) => {
    const [unit, scale, spent] =
      level.measure === "tokens"
        ? (["tokens", 1, tokens] as const)
        : (["usd", MICROS_PER_USD, microUsd] as const);
    return {
      window: level.name,
      setting: level.setting,
      unit,
      lengthMs: level.lengthMs,
      used: level.used / scale,
      reserved: level.reserved / scale,
      cap: level.cap / scale,
      reviewsLeft: reviewsLeft(level, spent / runs),
    };
  });
}
