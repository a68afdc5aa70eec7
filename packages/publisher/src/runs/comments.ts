import type { CommentSource } from "../types.ts";
import { type Database, fromJson, optionalNumber, toJson } from "./tables.ts";

/** Stands where an inline comment has its finding's number. */
export const SUMMARY = 0;

export interface Draft {
  /** Without the marker. */
  body: string;
  /** The numbers of the findings that it shows in full. */
  explained?: number[];
  /** It says that the head has moved. */
  superseded?: boolean;
}

/** A comment that was sent, or was about to be. Until it has an id, nobody knows whether it exists. */
export interface SentComment {
  finding: number;
  marker: string;
  draft?: Draft;
  /** From then on, a comment that isn't there will not appear. */
  landsBy: number;
  id?: number;
}

export type LandedComment = SentComment & { id: number };

export function sourceOf({ finding }: Pick<SentComment, "finding">): CommentSource {
  return finding === SUMMARY ? "conversation" : "inline";
}

export async function loadComments(db: Database, key: string): Promise<SentComment[]> {
  const rows = await db
    .selectFrom("run_comments")
    .selectAll()
    .where("run_key", "=", key)
    .orderBy("finding")
    .execute();
  return rows.map((row) => ({
    finding: row.finding,
    marker: row.marker,
    draft: fromJson<Draft>(row.draft),
    landsBy: Number(row.lands_by),
    id: optionalNumber(row.comment_id),
  }));
}

/** Stores a comment in place of `previous`. False if someone else has got there first. */
export async function storeComment(
  db: Database,
  key: string,
  { finding, marker, draft, landsBy }: SentComment,
  previous?: SentComment,
): Promise<boolean> {
  const values = { marker, draft: toJson(draft), lands_by: landsBy };
  const stored = await db
    .insertInto("run_comments")
    .values({ run_key: key, finding, ...values })
    .onConflict((conflict) =>
      conflict
        .columns(["run_key", "finding"])
        .doUpdateSet(values)
        .where("run_comments.comment_id", "is", null)
        .where("run_comments.lands_by", "=", previous?.landsBy ?? -1),
    )
    .returning("finding")
    .executeTakeFirst();
  return stored !== undefined;
}

/** For a comment that is known not to have been written. */
export async function forgetComment(
  db: Database,
  key: string,
  { finding, landsBy }: SentComment,
): Promise<void> {
  await db
    .deleteFrom("run_comments")
    .where((eb) => eb.and({ run_key: key, finding, lands_by: landsBy }))
    .where("comment_id", "is", null)
    .execute();
}

export async function confirmComment(
  trx: Database,
  key: string,
  comment: LandedComment,
  now: number,
): Promise<void> {
  const { finding, id } = comment;
  await trx
    .insertInto("agent_comments")
    .values({ source: sourceOf(comment), comment_id: id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await trx
    .updateTable("run_comments")
    .set({ comment_id: id })
    .where((eb) => eb.and({ run_key: key, finding }))
    .execute();
  if (finding !== SUMMARY) return;
  await trx.updateTable("runs").set({ comment_id: id, published_at: now }).where("key", "=", key).execute();
}

export async function isAgentComment(db: Database, source: CommentSource, id: number): Promise<boolean> {
  const row = await db
    .selectFrom("agent_comments")
    .select("source")
    .where((eb) => eb.and({ source, comment_id: id }))
    .executeTakeFirst();
  return row !== undefined;
}
