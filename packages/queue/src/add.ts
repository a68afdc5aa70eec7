import { createHash } from "node:crypto";
import { sql } from "kysely";
import { announce, type Context, locked } from "./context.ts";
import type { NewItem } from "./items.ts";
import { storedTime } from "./rows.ts";

// PostgreSQL can't index much more than 2,000 bytes.
const MAX_NAME_LENGTH = 500;

function checkItem(item: NewItem<unknown>): void {
  for (const field of ["key", "lane", "group", "kind"] as const) {
    const name = item[field];
    if (typeof name === "string" && name !== "" && name.length <= MAX_NAME_LENGTH && !name.includes("\0"))
      continue;
    throw new TypeError(
      `An item's ${field} must be a string of 1 to ${MAX_NAME_LENGTH} characters, with no NUL.`,
    );
  }
  const { priority = 0 } = item;
  if (priority !== (priority | 0)) {
    throw new TypeError(`An item's priority must be a whole number of 32 bits, not ${priority}.`);
  }
}

/** A hash, since a fold key can be long, and can hold text that a purge must not leave behind. */
function foldHash({ lane, foldKey }: NewItem<unknown>): string | null {
  if (foldKey === undefined) return null;
  return createHash("sha256")
    .update(JSON.stringify([lane, foldKey]))
    .digest("base64url");
}

export async function add(outer: Context, item: NewItem<unknown>): Promise<boolean> {
  checkItem(item);
  return locked(outer, async (context) => {
    const added = await context.db
      .insertInto("queue_items")
      .values({
        id: sql<number>`(select coalesce(max(id), 0) + 1 from queue_items)`,
        key: item.key,
        lane: item.lane,
        group_name: item.group,
        kind: item.kind,
        priority: item.priority ?? 0,
        fold_hash: foldHash(item),
        payload: JSON.stringify(item.payload ?? null),
        state: "pending",
        attempts: 0,
        not_before: storedTime(item.notBefore ?? 0),
        wakeable: 0,
        added_at: context.now(),
      })
      .onConflict((conflict) => conflict.column("key").doNothing())
      .returning("key")
      .executeTakeFirst();
    if (added) await announce(context, item.kind);
    return added !== undefined;
  });
}
