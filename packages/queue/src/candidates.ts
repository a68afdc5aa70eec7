import { type SelectQueryBuilder, sql } from "kysely";
import type { Filter } from "./items.ts";
import { matches } from "./rows.ts";
import { type ItemRow, inState, type QueueDb, type Tables } from "./schema.ts";

/** Items that can be claimed at a given time, if their lanes are still free then. */
export function claimable(
  db: QueueDb,
  time: number,
  filter: Filter | undefined,
): SelectQueryBuilder<Tables, "queue_items", object> {
  return db
    .selectFrom("queue_items")
    .where(inState("pending"))
    .where("not_before", "<=", time)
    .where("folded_into", "is", null)
    .where("lane", "not in", db.selectFrom("queue_items").select("lane").where(inState("claimed")))
    .where(matches(filter));
}

/** By priority, then the group that was served longest ago, then age. */
export function nextInLine(
  db: QueueDb,
  time: number,
  filter: Filter | undefined,
  limit: number,
): Promise<ItemRow[]> {
  return claimable(db, time, filter)
    .leftJoin("queue_turns as turns", (join) =>
      join
        .onRef("turns.group_name", "=", "queue_items.group_name")
        .onRef("turns.priority", "=", "queue_items.priority"),
    )
    .selectAll("queue_items")
    .orderBy("queue_items.priority", "desc")
    .orderBy(sql`coalesce(turns.turn, 0)`)
    .orderBy("id")
    .limit(limit)
    .execute();
}

export async function takeTurn(db: QueueDb, { group_name, priority }: ItemRow): Promise<void> {
  await db
    .insertInto("queue_turns")
    .values({ group_name, priority, turn: sql<number>`(select coalesce(max(turn), 0) + 1 from queue_turns)` })
    .onConflict((conflict) =>
      conflict.columns(["group_name", "priority"]).doUpdateSet({ turn: sql`excluded.turn` }),
    )
    .execute();
}
