import { reservedIn, type Stored } from "./reservations.ts";
import type { GovernorDb } from "./schema.ts";
import { readAll, spentAfter } from "./totals.ts";
import type { Window } from "./windows.ts";

export interface Level extends Window {
  used: number;
  reserved: number;
}

export async function levelsOf(
  db: GovernorDb,
  windows: Window[],
  open: Stored[],
  now: number,
): Promise<Level[]> {
  const spent = windows.map(({ account, measure, lengthMs }) => spentAfter(account, measure, now - lengthMs));
  const used = await readAll(db, spent);
  return windows.map((window, index) => ({
    ...window,
    used: used[index] ?? 0,
    reserved: reservedIn(window, open),
  }));
}
