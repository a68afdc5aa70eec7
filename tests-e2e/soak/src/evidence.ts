import { readdir } from "node:fs/promises";
import { relative } from "node:path";
import type { RecordedRequest } from "@pr-review-agent/harness/github";
import type { Life } from "./site/host.ts";
import type { Site } from "./site/site.ts";
import type { Conversation } from "./storm/model.ts";
import type { Cap } from "./storm/operator.ts";
import type { Cast } from "./storm/storm.ts";
import type { Trigger } from "./storm/traffic.ts";

export interface RunRow {
  key: string;
  kind: string;
  origin: string;
  recorded_at: number;
  publish_outcome: string | null;
  comment_id: number | null;
}

export interface StoreRecords {
  runs: RunRow[];
  items: { key: string; state: string; reason: string | null; folded_into: string | null }[];
  ledger: { key: string; at: number; tokens: number }[];
  /** Open ones, which the ledger doesn't have yet. */
  reservations: { request: string; bound: number; expires_at: number }[];
  ownComments: { source: string; comment_id: number }[];
  pollers: { id: string }[];
}

/** All that the judges see. Through its triggers it holds the stand-in's pull requests, with their comments. */
export interface Evidence extends StoreRecords {
  triggers: Trigger[];
  conversations: Conversation[];
  requests: RecordedRequest[];
  violations: string[];
  caps: Cap[];
  lives: Life[];
  secrets: string[];
  /** The store's whole content, and its server's log. */
  storeText: string;
  /** The paths in the daemons' homes. That of a folder ends in a slash. */
  paths: string[];
  endedAt: number;
}

export async function readStore({ store: { query } }: Site): Promise<StoreRecords> {
  return {
    items: await query("select * from queue_items"),
    runs: await query("select * from runs"),
    ledger: await query("select * from governor_ledger order by id"),
    reservations: await query("select * from governor_reservations where state = 'open'"),
    ownComments: await query("select * from agent_comments"),
    pollers: await query("select * from poller_hosts"),
  };
}

async function pathsIn(root: string, home: string): Promise<string[]> {
  const entries = await readdir(home, { recursive: true, withFileTypes: true });
  return entries.map(
    (entry) => `${relative(root, entry.parentPath)}/${entry.name}${entry.isDirectory() ? "/" : ""}`,
  );
}

export async function gatherEvidence(
  site: Site,
  { traffic, model, operator }: Cast,
  lives: Life[],
): Promise<Evidence> {
  const { stage, hosts, store, disk, cluster } = site;
  return {
    ...(await readStore(site)),
    triggers: traffic.triggers,
    conversations: model.conversations,
    requests: stage.github.requests,
    violations: stage.github.violations.splice(0),
    caps: operator.caps,
    lives,
    secrets: [stage.model.apiKey, ...hosts.map(({ token }) => token), ...(cluster ? [cluster.password] : [])],
    storeText: (await store.dump()) + ((await cluster?.log()) ?? ""),
    paths: (await Promise.all(hosts.map(({ home }) => pathsIn(disk.path, home)))).flat(),
    endedAt: Date.now(),
  };
}
