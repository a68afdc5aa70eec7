import { breakerRefusal } from "./breaker.ts";
import { checkBudget } from "./check.ts";
import { type Context, locked } from "./context.ts";
import { type Level, levelsOf } from "./levels.ts";
import { brakeRefusal, windowRefusal } from "./refusals.ts";
import { countedIn, openReservation, type Stored } from "./reservations.ts";
import type { GovernorDb } from "./schema.ts";
import type { BudgetSettings } from "./settings.ts";
import { sweep } from "./settle.ts";
import type { Refusal, Reserved, RunRequest } from "./spending.ts";
import { readBreaker } from "./stored-breaker.ts";
import { readAll, timeOfSpending } from "./totals.ts";
import { accountsOf, limitOf, sharedWindows, shareWindows } from "./windows.ts";

const MAX_NAME_LENGTH = 500;

/** What the ledger couldn't store must be refused now: an orphan that can't be settled would stop all admission. */
function checkRequest(request: RunRequest): void {
  for (const field of ["key", "repo", "requester", "engine", "model", "mode"] as const) {
    const name = field === "model" ? (request.model ?? "") : request[field];
    if (typeof name === "string" && name.length <= MAX_NAME_LENGTH && !name.includes("\0")) continue;
    throw new TypeError(
      `A run's ${field} must be a string of at most ${MAX_NAME_LENGTH} characters, with no NUL.`,
    );
  }
}

async function refusalBy(
  db: GovernorDb,
  level: Level,
  excess: number,
  open: Stored[],
  now: number,
): Promise<Refusal> {
  const { account, measure, lengthMs, used } = level;
  // If what is settled isn't enough, what is reserved has to leave the window too.
  const [spentAt = now] =
    excess > used ? [] : await readAll(db, [timeOfSpending(account, measure, now - lengthMs, excess)]);
  const freesAt = spentAt + lengthMs;
  // A holder that has crashed wakes nobody.
  const expiries = countedIn(level, open).map(({ expiresAt }) => expiresAt);
  return windowRefusal(level, freesAt, Math.min(freesAt, ...expiries));
}

/** Of several windows that are full, the one that stays so the longest. */
async function fullWindow(
  context: Context,
  request: RunRequest,
  settings: BudgetSettings,
  open: Stored[],
): Promise<Refusal | undefined> {
  const windows = [...sharedWindows(settings), ...shareWindows(settings, accountsOf(request))];
  const now = context.now();
  const refusals: Refusal[] = [];
  for (const level of await levelsOf(context.db, windows, open, now)) {
    const excess = level.used + level.reserved + level.run - limitOf(level, request.automatic);
    if (excess > 0) refusals.push(await refusalBy(context.db, level, excess, open, now));
  }
  return refusals.sort((a, b) => Number(b.freesAt) - Number(a.freesAt))[0];
}

export async function reserve(outer: Context, request: RunRequest): Promise<Reserved> {
  checkRequest(request);
  const settings = outer.settings();
  if (!settings.enabled) return { ok: false, refusal: brakeRefusal(outer.now()) };
  const problems = checkBudget(settings);
  if (problems.length > 0) throw new RangeError(problems.map(({ message }) => message).join(" "));

  return locked(outer, async (context) => {
    const { open } = await sweep(context);
    const breaker = await readBreaker(context);
    const probeExpiresAt = open.find(({ probe }) => probe)?.expiresAt;
    const refusal =
      breakerRefusal(breaker, {
        key: request.key,
        now: context.now(),
        firstMs: context.breakerMs,
        probeExpiresAt,
      }) ?? (await fullWindow(context, request, settings, open));
    if (refusal) return { ok: false, refusal };
    return {
      ok: true,
      reservation: await openReservation(context, request, settings, breaker.trip !== undefined),
    };
  });
}
