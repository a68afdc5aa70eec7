import type { KnownPull } from "../classify/types.ts";
import type { Database } from "../options.ts";
import { chunks } from "./rows.ts";

export async function loadPulls(
  db: Database,
  repoId: number,
  numbers: number[],
): Promise<Map<number, KnownPull>> {
  const known = new Map<number, KnownPull>();
  for (const chunk of chunks(numbers)) {
    const rows = await db
      .selectFrom("poller_pulls")
      .select(["number", "state"])
      .where("repo_id", "=", repoId)
      .where("number", "in", chunk)
      .execute();
    for (const row of rows) known.set(Number(row.number), JSON.parse(row.state));
  }
  return known;
}

export async function openAmong(db: Database, repoId: number, numbers: number[]): Promise<Set<number>> {
  const known = await loadPulls(db, repoId, numbers);
  return new Set(numbers.filter((number) => known.get(number)?.open));
}

export async function savePulls(db: Database, repoId: number, known: Map<number, KnownPull>): Promise<void> {
  for (const chunk of chunks([...known])) {
    await db
      .insertInto("poller_pulls")
      .values(chunk.map(([number, state]) => ({ repo_id: repoId, number, state: JSON.stringify(state) })))
      .onConflict((conflict) =>
        conflict.columns(["repo_id", "number"]).doUpdateSet((eb) => ({ state: eb.ref("excluded.state") })),
      )
      .execute();
  }
}
