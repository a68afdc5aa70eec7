import { type Context, locked } from "./context.ts";
import { append, chargeAtBound, chargeFor } from "./ledger.ts";
import { findReservation, openReservations, type Stored } from "./reservations.ts";
import type { RunRequest, Usage } from "./spending.ts";

export function settle(
  outer: Context,
  id: string,
  usage: Usage | undefined,
  actual: Partial<Pick<RunRequest, "mode" | "model">> = {},
): Promise<boolean> {
  return locked(outer, async ({ db, now }) => {
    const stored = await findReservation(db, id);
    if (!stored) return false;
    const { request, orphanedAt } = stored;
    if (orphanedAt !== undefined && !usage) return false;
    const charge = usage ? chargeFor(usage, stored) : chargeAtBound(stored);

    // A holder that comes back knows better than the sweep did. Both entries take the orphan's date, so that
    // they leave every window together with it.
    const at = orphanedAt ?? now();
    if (orphanedAt !== undefined) await append(db, stored, { kind: "reversal", at }, chargeAtBound(stored));
    const ran = { ...request, mode: actual.mode ?? request.mode, model: actual.model ?? request.model };
    await append(db, { ...stored, request: ran }, { kind: "settled", at }, charge);
    await db.deleteFrom("governor_reservations").where("id", "=", id).execute();
    return true;
  });
}

/** Needs the lock. */
export async function sweep({ db, now, log }: Context): Promise<{ open: Stored[]; swept: number }> {
  const all = await openReservations(db);
  const at = now();
  const orphans = all.filter(({ expiresAt }) => expiresAt <= at);
  for (const orphan of orphans) {
    await append(db, orphan, { kind: "orphaned", at }, chargeAtBound(orphan));
    await db
      .updateTable("governor_reservations")
      .set({ state: "orphaned", orphaned_at: at })
      .where("id", "=", orphan.id)
      .execute();
    log?.warn({ key: orphan.request.key, tokens: orphan.bound }, "settled a reservation that nobody renewed");
  }
  return { open: all.filter(({ expiresAt }) => expiresAt > at), swept: orphans.length };
}
