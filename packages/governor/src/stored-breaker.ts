import { afterOutcome, asOf, type Breaker, type Outcome, type Verdict, verdictOf } from "./breaker.ts";
import { type Context, locked } from "./context.ts";

export async function readBreaker({ db, now }: Context): Promise<Breaker> {
  const { state } = await db.selectFrom("governor_breaker").select("state").executeTakeFirstOrThrow();
  return asOf(JSON.parse(state), now());
}

export async function writeBreaker({ db }: Context, breaker: Breaker): Promise<void> {
  const state = JSON.stringify(breaker);
  await db.updateTable("governor_breaker").set({ state }).where("state", "!=", state).execute();
}

export function recordOutcome(outer: Context, key: string, outcome: Outcome): Promise<Verdict> {
  return locked(outer, async (context) => {
    const before = await readBreaker(context);
    const after = afterOutcome(before, key, outcome, context.now(), context.breakerMs);
    await writeBreaker(context, after);
    if (after.trip && after.trip.until !== before.trip?.until) {
      context.log?.warn({ key, cause: after.trip.cause, until: after.trip.until }, "opened the breaker");
    }
    return verdictOf(after, outcome);
  });
}
