import { randomUUID } from "node:crypto";
import { type Context, locked } from "./context.ts";
import type { GovernorDb, ReservationRow } from "./schema.ts";
import type { BudgetSettings, Prices } from "./settings.ts";
import type { Reservation, RunRequest } from "./spending.ts";
import { worstPrice } from "./units.ts";
import { accountsOf, EVERYONE, type Window } from "./windows.ts";

export interface Stored {
  id: string;
  request: RunRequest;
  prices: Prices | undefined;
  ceiling: number;
  bound: number;
  probe: boolean;
  expiresAt: number;
  orphanedAt: number | undefined;
}

function parse(row: ReservationRow): Stored {
  return {
    id: row.id,
    request: JSON.parse(row.request),
    prices: row.prices === null ? undefined : JSON.parse(row.prices),
    ceiling: Number(row.ceiling),
    bound: Number(row.bound),
    probe: row.probe === 1,
    expiresAt: Number(row.expires_at),
    orphanedAt: row.orphaned_at === null ? undefined : Number(row.orphaned_at),
  };
}

export async function findReservation(db: GovernorDb, id: string): Promise<Stored | undefined> {
  const row = await db
    .selectFrom("governor_reservations")
    .selectAll()
    .where("id", "=", id)
    .executeTakeFirst();
  return row && parse(row);
}

export async function openReservations(db: GovernorDb): Promise<Stored[]> {
  const rows = await db.selectFrom("governor_reservations").selectAll().where("state", "=", "open").execute();
  return rows.map(parse);
}

export function accountsCharged(request: RunRequest): string[] {
  return [EVERYONE, ...Object.values(accountsOf(request)).filter((account) => account !== null)];
}

export function countedIn({ account }: Window, open: readonly Stored[]): Stored[] {
  return open.filter(({ request }) => accountsCharged(request).includes(account));
}

export function reservedIn(window: Window, open: readonly Stored[]): number {
  const size = ({ ceiling, prices }: Stored): number =>
    window.measure === "tokens" ? ceiling : prices ? worstPrice(ceiling, prices) : 0;
  return countedIn(window, open).reduce((sum, reservation) => sum + size(reservation), 0);
}

export async function openReservation(
  { db, now, reservationMs }: Context,
  request: RunRequest,
  { maxRunTokens: ceiling, prices }: BudgetSettings,
  probe: boolean,
): Promise<Reservation> {
  const reservation = { id: randomUUID(), key: request.key, ceiling, expiresAt: now() + reservationMs };
  await db
    .insertInto("governor_reservations")
    .values({
      id: reservation.id,
      state: "open",
      request: JSON.stringify(request),
      prices: prices ? JSON.stringify(prices) : null,
      ceiling,
      bound: 0,
      probe: probe ? 1 : 0,
      expires_at: reservation.expiresAt,
    })
    .execute();
  return reservation;
}

/** The bound never falls, since those of requests under way at once can arrive in any order. */
export async function renew(outer: Context, id: string, tokens: number): Promise<boolean> {
  if (!(tokens >= 0)) throw new RangeError(`A bound must be a number of budget tokens, not ${tokens}.`);
  return locked(outer, async ({ db, now, reservationMs }) => {
    const stored = await findReservation(db, id);
    if (!stored || stored.orphanedAt !== undefined || stored.expiresAt <= now()) return false;
    if (tokens > stored.ceiling) return false;
    await db
      .updateTable("governor_reservations")
      .set({ bound: Math.max(stored.bound, Math.ceil(tokens)), expires_at: now() + reservationMs })
      .where("id", "=", id)
      .execute();
    return true;
  });
}
