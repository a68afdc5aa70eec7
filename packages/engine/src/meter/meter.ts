import { once } from "node:events";
import type { Failure, RunOptions, Usage } from "../types.ts";
import { type Exchange, startExchange } from "./exchange.ts";
import { allowOutput, type Forecast, forecastFirst, forecastLater } from "./plan.ts";
import { addedSince, type ModelRequest, readRequest, withOutputLimit } from "./request.ts";
import { type Charge, totalUsage } from "./usage.ts";

/** `revoked`: `beforeRequest` said no. `unbounded`: the request wasn't understood, or held a PDF. */
export type Refusal = "ceiling" | "revoked" | "usage_limit" | "unbounded";

export interface Meter {
  /**
   * Sends a request whose worst case fits, with its output limit lowered if need be, and reads the reply's usage.
   * It answers any other with a 402, which no client retries, and then all the rest too. Requests go one at a time,
   * and follow no redirect. The body can change, so pass no `content-length`.
   */
  fetch(url: string | URL, init: RequestInit & { body: string }): Promise<Response>;
  /** Why requests are answered with 402. */
  refusal(): Refusal | undefined;
  /** Releases what was held back for the last request, and lifts a refusal for the ceiling. */
  beginWrapUp(): void;
  /** What went wrong with the last request that was sent. */
  fault(): Failure | undefined;
  /** So far. A request under way counts at its bound. */
  usage(): Usage;
  /** The whole input of the first request for which the provider counted it. */
  firstInput(): number | undefined;
}

export interface MeterOptions extends RunOptions {
  fetch: typeof fetch;
  signal: AbortSignal;
  /** The client leaves what it read last out of the wrap-up, so nothing is held back for that. */
  dropsLastReads?: boolean;
}

// In bytes: about 150 lines of code.
const usualRead = 12_000;

function refused(reason: Refusal): Response {
  const error = { type: "billing_error", message: `The run's meter refused this request (${reason}).` };
  return Response.json({ type: "error", error }, { status: 402 });
}

export function createMeter({ ceiling, signal, beforeRequest, fetch, dropsLastReads }: MeterOptions): Meter {
  const settled: Charge[] = [];
  let previous: { request: ModelRequest; charge: Charge } | undefined;
  let last: { request: ModelRequest; exchange: Exchange } | undefined;
  let refusal: Refusal | undefined;
  let wrappingUp = false;
  let turn: Promise<unknown> = Promise.resolve();
  const aborted = once(signal, "abort").then(() => false);

  function charges(): Charge[] {
    const charge = last?.exchange.charge();
    return charge ? [...settled, charge] : settled;
  }

  const usage = (): Usage => totalUsage(charges());

  function forecast(request: ModelRequest): Forecast {
    const charge = last?.exchange.charge();
    if (last && charge) previous = { request: last.request, charge };
    if (!previous) return forecastFirst(request.size);
    const isSecond = settled.length + (charge ? 1 : 0) === 1;
    const later = forecastLater(
      request.size,
      addedSince(previous.request, request),
      previous.charge,
      isSecond,
    );
    return dropsLastReads ? { ...later, read: 0 } : later;
  }

  async function mayUse(most: number): Promise<boolean> {
    try {
      return await Promise.race([beforeRequest?.(most) ?? true, aborted]);
    } catch {
      return false;
    }
  }

  async function admit(url: string | URL, init: RequestInit & { body: string }): Promise<Exchange | Refusal> {
    const either = init.signal ? AbortSignal.any([signal, init.signal]) : signal;
    either.throwIfAborted();
    if (refusal) return refusal;
    const request = readRequest(init.body);
    if (!request) return "unbounded";
    const input = forecast(request);
    const used = usage().budgetTokens;
    const room = { ceiling, used, wrappingUp };
    // Where there is room, a reply that both reads and fills its limit must not cost the wrap-up.
    const reading = dropsLastReads ? input : { ...input, read: Math.max(input.read, usualRead) };
    const output = allowOutput(reading, request, room) ?? allowOutput(input, request, room);
    if (output === undefined) return "ceiling";
    const allowed = await mayUse(used + input.bound + output);
    either.throwIfAborted();
    if (!allowed) return "revoked";

    const charge = last?.exchange.charge();
    if (charge) settled.push(charge);
    const body = withOutputLimit(request, output);
    const exchange = startExchange(() => fetch(url, { ...init, body, signal: either, redirect: "manual" }), {
      input: input.bound,
      output,
      cacheWrite: 0,
      cacheRead: 0,
      reported: false,
    });
    last = { request, exchange };
    return exchange;
  }

  async function respond(admitted: Exchange | Refusal): Promise<Response> {
    if (typeof admitted === "string") {
      refusal = admitted;
      return refused(admitted);
    }
    const response = await admitted.response;
    return !response.ok && admitted.fault()?.kind === "usage_limit" ? respond("usage_limit") : response;
  }

  return {
    fetch(url, init) {
      const response = turn.then(() => admit(url, init)).then(respond);
      const ended = (): Promise<void> | undefined => last?.exchange.ended;
      turn = response.then(ended, ended);
      return response;
    },
    refusal: () => refusal,
    beginWrapUp() {
      wrappingUp = true;
      if (refusal === "ceiling") refusal = undefined;
    },
    fault: () => last?.exchange.fault(),
    usage,
    firstInput() {
      const first = charges().find(({ reported }) => reported);
      return first && first.input + first.cacheWrite + first.cacheRead;
    },
  };
}
