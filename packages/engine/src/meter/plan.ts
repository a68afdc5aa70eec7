import { type Charge, cacheReadsPerToken } from "./usage.ts";

// For what a provider adds to a request: its own text about tools, and marks between messages.
const margin = 1024;
const bytesPerToken = 3;
const leastWrapUpOutput = 256;

/** What is known of a request's input before it is sent. All in budget tokens. */
export interface Forecast {
  /** The most that it can cost, with nothing cached. Only this keeps the ceiling. */
  bound: number;
  /** What it will probably cost. */
  cost: number;
  /** What the meter will probably take as the size of this input, when it bounds the next request. */
  carried: number;
  /** The bytes that the last turn added. */
  growth: number;
}

export function forecastFirst(size: number): Forecast {
  const tokens = Math.ceil(size / bytesPerToken);
  return { bound: size + margin, cost: tokens, carried: tokens, growth: 0 };
}

/** `added` is the most tokens that the request holds beyond the one that was charged `previous`. */
export function forecastLater(size: number, added: number, previous: Charge): Forecast {
  const growth = Math.min(added, size);
  if (!previous.reported) return { bound: size + margin, cost: size + margin, carried: size, growth };
  const known = previous.input + previous.cacheWrite + previous.cacheRead;
  // The previous output counts beside its bytes, since hidden thinking comes back as input.
  const bound = Math.min(size, known + previous.output + added) + margin;
  const fresh = Math.ceil(added / bytesPerToken);
  const caches = previous.cacheWrite + previous.cacheRead > 0;
  const cost = (caches ? Math.ceil(known / cacheReadsPerToken) : known) + fresh;
  return { bound, cost: Math.min(cost, bound), carried: Math.min(known + fresh, size), growth };
}

const clamp = (value: number, low: number, high: number): number =>
  Math.ceil(Math.min(Math.max(value, low), high));

// The allowances follow the ceiling, so that a small one isn't mostly held back.
const usefulOutput = (ceiling: number): number => clamp(ceiling / 100, 512, 4096);

/** What must be left after a request for the wrap-up to be admitted, if the next turn grows like the last. */
function heldBack({ carried, growth }: Forecast, ceiling: number): number {
  return carried + margin + clamp(growth, ceiling * 0.02, ceiling * 0.15) + usefulOutput(ceiling);
}

export interface Room {
  ceiling: number;
  used: number;
  wrappingUp: boolean;
}

/** The output limit with which a request may go, or undefined if it may not. */
export function allowOutput(
  forecast: Forecast,
  asked: { outputLimit: number; leastOutput: number },
  { ceiling, used, wrappingUp }: Room,
): number | undefined {
  const hard = ceiling - used - forecast.bound;
  const spare = ceiling - used - forecast.cost - heldBack(forecast, ceiling);
  const least = Math.max(asked.leastOutput, wrappingUp ? leastWrapUpOutput : usefulOutput(ceiling));
  // Output is paid for now, and the wrap-up's bound counts it again as tokens and as bytes.
  // The bytes of the least output are left to the allowance for growth.
  const affordable = Math.max(spare / (2 + bytesPerToken), Math.min(least, spare / 2));
  const limit = Math.floor(Math.min(asked.outputLimit, hard, wrappingUp ? hard : affordable));
  return limit >= Math.min(least, asked.outputLimit) ? limit : undefined;
}

/** The lowest ceiling under which a first request is admitted with room for an answer. */
export function neededCeiling(first: Forecast): number {
  let ceiling = 0;
  for (;;) {
    const output = usefulOutput(ceiling);
    const needed = Math.max(first.bound + output, first.cost + heldBack(first, ceiling) + 2 * output);
    if (needed <= ceiling) return ceiling;
    ceiling = needed;
  }
}
