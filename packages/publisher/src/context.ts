import type { Renderer } from "./renderer.ts";
import type { Database } from "./runs/tables.ts";
import type { Log } from "./types.ts";

/** What every operation of one publisher works with. */
export interface Context {
  db: Database;
  now(): number;
  holdsSecret(value: unknown): boolean;
  render: Renderer;
  timeoutMs: number;
  log?: Log;
}
