import { sql } from "kysely";
import type { PullId } from "../types.ts";
import type { Run } from "./run.ts";
import type { Database, RunRow } from "./tables.ts";

const PULLS_PER_QUERY = 500;

export interface Standing {
  /** False again once the pull request is purged, which its runs then show. */
  closed: boolean;
  /** In no order. */
  runs: (Pick<Run, "key" | "kind" | "dryRun" | "recordedAt"> & { purged: boolean })[];
}

type Row = Pick<RunRow, "kind" | "dry_run" | "recorded_at" | "content_purged_at"> & {
  place: number;
  key: string | null;
  closed_at: unknown;
};

async function ofSome(db: Database, pulls: readonly PullId[]): Promise<Standing[]> {
  const asked = pulls.map(
    ({ repoId, number }, place) => sql`(${sql.join([place, repoId, number].map((n) => sql.lit(Number(n))))})`,
  );
  const { rows } = await sql<Row>`
    with asked(place, repo_id, pull_number) as (values ${sql.join(asked)})
    select place, closed_at, key, kind, dry_run, recorded_at, content_purged_at from asked
    left join closed_pulls using (repo_id, pull_number)
    left join runs using (repo_id, pull_number)`.execute(db);

  const found: Standing[] = [];
  for (const { place, key, kind, ...row } of rows) {
    found[place] ??= { closed: row.closed_at !== null, runs: [] };
    if (key === null) continue;
    const [dryRun, purged] = [row.dry_run === 1, row.content_purged_at !== null];
    found[place].runs.push({ key, kind, dryRun, purged, recordedAt: Number(row.recorded_at) });
  }
  return found;
}

export async function standings(db: Database, pulls: readonly PullId[]): Promise<Standing[]> {
  const found: Standing[] = [];
  while (found.length < pulls.length)
    found.push(...(await ofSome(db, pulls.slice(found.length, found.length + PULLS_PER_QUERY))));
  return found;
}
