import { join } from "node:path";
import { setStage, until } from "@pr-review-agent/harness/command";
import { needs } from "@pr-review-agent/harness/support";
import { type Evidence, gatherEvidence, readStore } from "./evidence.ts";
import { allEnded } from "./judges/endings.ts";
import { startCluster } from "./site/cluster.ts";
import { makeDisk } from "./site/disk.ts";
import { type Host, startHost } from "./site/host.ts";
import { pause, type Site, settings } from "./site/site.ts";
import { viewStore } from "./site/store.ts";
import { scriptModel } from "./storm/model.ts";
import { budget, firstCap, startOperator } from "./storm/operator.ts";
import { planStorm, type Size } from "./storm/plan.ts";
import { type Cast, playStorm } from "./storm/storm.ts";
import { addRepositories, createTraffic } from "./storm/traffic.ts";

// Longer than any wait that the daemon chooses by itself here.
const STANDSTILL_MS = 90_000;

export interface SoakOptions extends Size {
  /** With it the run is on PostgreSQL with three daemons, and without it on SQLite with one. */
  initdb?: string;
  signal: AbortSignal;
  onProgress?(line: string): void;
}

export interface Soaked {
  evidence: Evidence;
  /** How often each fault and event happened. */
  happened: Record<string, number>;
}

/** Waits until everything has ended, or nothing moves any more, which is then for the judges to find. */
async function calmDown(site: Site, { traffic }: Cast): Promise<void> {
  let [fewest, movedAt] = [Infinity, Date.now()];
  while (fewest > 0 && Date.now() - movedAt < STANDSTILL_MS) {
    await pause(site, 1000);
    const records = await readStore(site).catch(() => undefined);
    const unended = records ? [...allEnded({ ...records, triggers: traffic.triggers })].length : Infinity;
    if (unended < fewest) [fewest, movedAt] = [unended, Date.now()];
  }
}

function reportProgress({ traffic, model, operator }: Cast, { onProgress }: SoakOptions): Disposable {
  const line = (): string =>
    `${traffic.triggers.length} triggers, ${model.conversations.length} model runs, ${operator.backlog} items due`;
  const timer = setInterval(() => onProgress?.(line()), 30_000);
  return { [Symbol.dispose]: () => clearInterval(timer) };
}

export async function soak(options: SoakOptions): Promise<Soaked> {
  const { seed, initdb, signal } = options;
  const hasProcfs = needs("procfs") !== undefined;
  await using disk = await makeDisk();
  await using cluster = initdb ? await startCluster(initdb) : undefined;
  const database = cluster ? { url: cluster.url } : { path: join(disk.path, "store.db") };
  await using stage = await setStage({
    database,
    config: settings,
    github: { limits: false, validate: false },
  });
  await using store = viewStore(database);
  await stage.configure(budget(firstCap(options.triggers)));
  const repos = await addRepositories(stage.github);
  // The first poll sets the starting point.
  await stage.run(["daemon", "start", "--once"], { env: { HOST_NAME: "first" } });

  const happened: Soaked["happened"] = {};
  const note = (what: string): void => {
    happened[what] = (happened[what] ?? 0) + 1;
  };
  const hosts: Host[] = [];
  const site = { seed, stage, hosts, store, disk, cluster, signal, note };
  try {
    for (const name of cluster ? ["east", "west", "north"] : ["only"])
      hosts.push(await startHost(stage, join(disk.path, name), name, hasProcfs));
    await until("the daemons to start", () => hosts.every((host) => host.isUp()));
    await using operator = startOperator(site, firstCap(options.triggers));
    const cast = { traffic: createTraffic(seed, repos), model: scriptModel(site), operator };
    using _progress = reportProgress(cast, options);

    await playStorm(site, cast, planStorm(options));
    await calmDown(site, cast);
    const lives = await Promise.all(hosts.map((host) => host.retire("SIGTERM")));
    return { evidence: await gatherEvidence(site, cast, lives.flat()), happened };
  } finally {
    await Promise.all(hosts.map((host) => host.retire("SIGKILL")));
  }
}
