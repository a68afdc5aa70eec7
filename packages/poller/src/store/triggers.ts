import type { Database } from "../options.ts";
import type { Trigger } from "../types.ts";
import { chunks } from "./rows.ts";

export async function yieldedKeys(db: Database, keys: string[]): Promise<Set<string>> {
  const yielded = new Set<string>();
  for (const chunk of chunks(keys)) {
    const rows = await db.selectFrom("poller_triggers").select("key").where("key", "in", chunk).execute();
    for (const { key } of rows) yielded.add(key);
  }
  return yielded;
}

/** Records the keys, and returns the triggers whose key wasn't there. */
export async function keepNew(db: Database, triggers: Trigger[]): Promise<Trigger[]> {
  const added = new Set<string>();
  for (const chunk of chunks(triggers)) {
    const rows = await db
      .insertInto("poller_triggers")
      .values(chunk.map(({ key }) => ({ key })))
      .onConflict((conflict) => conflict.doNothing())
      .returning("key")
      .execute();
    for (const { key } of rows) added.add(key);
  }
  return triggers.filter(({ key }) => added.delete(key));
}
