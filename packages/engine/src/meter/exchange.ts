import { explain, lostConnection, neverSent, rejection } from "../failure.ts";
import type { Failure } from "../types.ts";
import { readReply } from "./reply.ts";
import type { Charge } from "./usage.ts";

// A proxy that gives up waiting has rejected nothing: the model behind it may work on, and be paid.
const gatewayTimeouts = [504, 524];

/** One request to the provider, from when it is sent. */
export interface Exchange {
  response: Promise<Response>;
  /** Resolves when nothing more will be learnt. Never rejects. */
  ended: Promise<void>;
  /** What it is charged by now: its bound until a reply says better, and nothing if it was rejected. */
  charge(): Charge | undefined;
  fault(): Failure | undefined;
}

export function startExchange(send: () => Promise<Response>, bound: Charge): Exchange {
  const received: Uint8Array[] = [];
  let free = false;
  let fault: Failure | undefined;
  let reading = Promise.resolve();
  const reply = (): ReturnType<typeof readReply> => readReply(Buffer.concat(received).toString());

  // The meter reads a copy of its own, so a client that stops reading can't hide the usage.
  async function readCopy(copy: ReadableStream<Uint8Array>): Promise<void> {
    for await (const chunk of copy) received.push(chunk);
  }

  async function receive(): Promise<Response> {
    const response = await send();
    const { status, headers } = response;
    if (!response.ok) {
      free = !gatewayTimeouts.includes(status);
      const text = await response.text().catch(() => "");
      fault = rejection(status, headers, text, Date.now());
      return new Response(text || null, { status, headers });
    }
    const [copy, body] = response.body?.tee() ?? [];
    // A read that fails shows as a reply that was cut short.
    if (copy) reading = readCopy(copy).catch(() => {});
    return new Response(body, { status, headers });
  }

  const response = receive().catch((error) => {
    free = neverSent(error);
    fault = lostConnection(`No reply from the provider: ${explain(error)}`);
    throw error;
  });

  return {
    response,
    ended: response.then(
      () => reading,
      () => {},
    ),
    charge: () => (free ? undefined : (reply().charge ?? bound)),
    fault() {
      const cut = fault ? undefined : reply().fault;
      return cut ? lostConnection(cut) : fault;
    },
  };
}
