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
  /** The bytes that the last turn added besides the model's own output: what it read. */
  read: number;
}

export function forecastFirst(size: number): Forecast {
  const tokens = Math.ceil(size / bytesPerToken);
  return { bound: size + margin, cost: tokens, carried: tokens, read: 0 };
}

/** `added` is the most tokens that the request holds beyond the one that was charged `previous`. */
export function forecastLater(size: number, added: number, previous: Charge, isSecond: boolean): Forecast {
  const read = added - (previous.reported ? previous.output * bytesPerToken : 0);
  if (!previous.reported) return { bound: size + margin, cost: size + margin, carried: size, read };
  const known = previous.input + previous.cacheWrite + previous.cacheRead;
  // The previous output counts beside its bytes, since hidden thinking comes back as input.
  const bound = Math.min(size, known + previous.output + added) + margin;
  const fresh = Math.ceil(added / bytesPerToken);
  // A cache that was written is trusted once. After that it must have been read.
  const caches = previous.cacheRead > 0 || (isSecond && previous.cacheWrite > 0);
  const cost = (caches ? Math.ceil(known / cacheReadsPerToken) : known) + fresh;
  return { bound, cost: Math.min(cost, bound), carried: Math.min(known + fresh, size), read };
}

const clamp = (value: number, low: number, high: number): number =>
  Math.ceil(Math.min(Math.max(value, low), high));

// The allowances follow the ceiling, so that a small one isn't mostly held back.
const usefulOutput = (ceiling: number): number => clamp(ceiling / 100, 512, 4096);

// Output is paid for now, and the wrap-up's bound counts it again as tokens and as bytes.
// Prose has more bytes to a token than code.
const outputWeight = 2 + (bytesPerToken + 1);

/** What must be left after a request for the wrap-up to be admitted, if the next turn reads as much as the last. */
function heldBack({ carried, read }: Forecast, ceiling: number): number {
  // Small reads fit in the room that is kept for output, which a turn that reads hardly uses.
  return carried + margin + clamp(read - ceiling * 0.02, 0, ceiling * 0.15) + usefulOutput(ceiling);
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
  const affordable = wrappingUp ? hard : Math.min(hard, Math.floor(spare / outputWeight));
  const useful = wrappingUp ? leastWrapUpOutput : usefulOutput(ceiling);
  if (affordable < Math.min(useful, asked.outputLimit)) return undefined;
  // The least thinking budget may dip into what is held back, but never past the ceiling.
  const limit = Math.min(asked.outputLimit, Math.max(affordable, asked.leastOutput));
  return limit <= hard ? limit : undefined;
}

/** The lowest ceiling under which a first request is admitted with room for an answer. */
export function neededCeiling(first: Forecast): number {
  let ceiling = 0;
  for (;;) {
    const output = usefulOutput(ceiling);
    const needed = Math.max(
      first.bound + output,
      first.cost + heldBack(first, ceiling) + outputWeight * output,
    );
    if (needed <= ceiling) return ceiling;
    ceiling = needed;
  }
}
