import { reserve } from "./admit.ts";
import { closed, reportOf } from "./breaker.ts";
import { type Context, createContext, locked } from "./context.ts";
import { costReports } from "./cost-reports.ts";
import { renew } from "./reservations.ts";
import { settle, sweep } from "./settle.ts";
import { readBreaker, recordOutcome, writeBreaker } from "./stored-breaker.ts";
import type { Governor, GovernorOptions } from "./types.ts";
import { windowReports } from "./window-reports.ts";

function bind(context: Context): Governor {
  return {
    within: (trx) => bind({ ...context, db: trx }),
    reserve: (request) => reserve(context, request),
    renew: ({ id }) => renew(context, id, 0),
    storeBound: ({ id }, tokens) => renew(context, id, tokens),
    settle: ({ id }, usage, actual) => settle(context, id, usage, actual),
    sweep: async () => (await locked(context, sweep)).swept,
    recordOutcome: ({ key }, outcome) => recordOutcome(context, key, outcome),
    closeBreaker: () => locked(context, (bound) => writeBreaker(bound, closed)),
    breaker: async () => reportOf(await readBreaker(context), context.now()),
    windows: () => windowReports(context),
    ...costReports(context),
  };
}

export function createGovernor(options: GovernorOptions): Governor {
  return bind(createContext(options));
}
