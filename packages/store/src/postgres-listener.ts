import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import pg from "pg";

const RECONNECT_MS = 1000;

interface Listener {
  config: pg.ClientConfig;
  channel: string;
  onNotify(): void;
  onError(error: Error): void;
  signal: AbortSignal;
}

/** Holds a connection of its own, and makes a new one whenever it is lost. */
export async function listenTo({ config, channel, onNotify, onError, signal }: Listener): Promise<void> {
  while (!signal.aborted) {
    const client = new pg.Client(config);
    client.on("error", () => {});
    client.on("notification", onNotify);
    try {
      await client.connect();
      await client.query(`listen ${client.escapeIdentifier(channel)}`);
      // Whatever was sent while nobody listened is gone.
      onNotify();
      await once(client, "end", { signal });
    } catch (error) {
      if (!signal.aborted) onError(error as Error);
    }
    await client.end().catch(() => {});
    await setTimeout(RECONNECT_MS, undefined, { signal }).catch(() => {});
  }
}
