import type { Database } from "../options.ts";
import type { Failure } from "../types.ts";
import type { Listing } from "../watch/types.ts";
import { fromJson, toJson } from "./rows.ts";

export async function loadListing(db: Database, source: string): Promise<Listing | undefined> {
  const row = await db
    .selectFrom("poller_sources")
    .select("listing")
    .where("source", "=", source)
    .executeTakeFirst();
  return row && fromJson(row.listing);
}

/** A failure keeps the last listing, so an outage unwatches nothing. */
export async function saveSource(
  db: Database,
  source: string,
  outcome: { listing: Listing } | { error: Failure },
): Promise<void> {
  const row =
    "listing" in outcome
      ? { listing: toJson(outcome.listing), error: null }
      : { error: toJson(outcome.error) };
  await db
    .insertInto("poller_sources")
    .values({ source, ...row })
    .onConflict((conflict) => conflict.column("source").doUpdateSet(row))
    .execute();
}

/** Failed sources that are no longer listed. Listing one again then starts afresh, with whoever owns the name. */
export async function forgetFailedSources(db: Database, listed: ReadonlySet<string>): Promise<void> {
  const rows = await db
    .selectFrom("poller_sources")
    .select("source")
    .where("error", "is not", null)
    .execute();
  for (const { source } of rows) {
    if (!listed.has(source)) await db.deleteFrom("poller_sources").where("source", "=", source).execute();
  }
}
