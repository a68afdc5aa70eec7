import type { Content } from "../content.ts";
import { asShown } from "../rounds.ts";
import { loadPullRecord } from "./history.ts";
import type { Run } from "./run.ts";
import { type Database, fromJson } from "./tables.ts";

/** A run's content as its comment would show it now. Missing once refused or purged. */
export async function loadContent(db: Database, { key, pull }: Run): Promise<Content | undefined> {
  const row = await db.selectFrom("runs").select("content").where("key", "=", key).executeTakeFirstOrThrow();
  const content = fromJson<Content>(row.content);
  return content?.kind === "review" ? asShown(content, await loadPullRecord(db, pull)) : content;
}

export async function eraseText(trx: Database, key: string, purgedAt: number | null = null): Promise<void> {
  await trx
    .updateTable("runs")
    .set({ content: null, content_purged_at: purgedAt })
    .where("key", "=", key)
    .execute();
  await trx.updateTable("run_comments").set({ draft: null }).where("run_key", "=", key).execute();
}
