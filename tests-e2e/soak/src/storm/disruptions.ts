import { until } from "@pr-review-agent/harness/command";
import { seeded } from "../random.ts";
import type { Host } from "../site/host.ts";
import { LEASE_MS, pause, type Site } from "../site/site.ts";
import type { StormyModel } from "./model.ts";
import { worstMoments } from "./moments.ts";
import type { Disruption } from "./plan.ts";

const MOMENT_PATIENCE_MS = 3000;
// Past the hold on a repository, and the wait for a comment that may still land.
const LONG_FREEZE_MS = 25_000;

export function createDisruptions(
  site: Site,
  model: StormyModel,
): Record<Disruption, () => Promise<unknown>> {
  const { seed, hosts, stage, store, disk, cluster, note, signal } = site;
  const random = seeded(seed, "disruptions");
  const nextMoment = random.deck(Object.entries(worstMoments(site, model)));
  const nextShutdown = random.deck(["immediate", "fast"] as const);
  const frozen = new Set<Host>();
  const isRunning = (host: Host): boolean => host.isUp() && !frozen.has(host);
  const anyRunning = (): Promise<Host> =>
    until("a daemon to be up", () => signal.throwIfAborted() ?? random.pick(hosts.filter(isRunning)));

  /** Acts within the stand-in's hook, while the request is still open. */
  async function atWorstMoment(what: string, act: (host: Host) => Promise<unknown>): Promise<unknown> {
    const [name, moment] = nextMoment();
    await anyRunning();
    let acting: Promise<unknown> | undefined;
    function strike(host: Host, when = name): void {
      if (acting || !isRunning(host)) return;
      note(`${what} ${when}`);
      acting = act(host);
      acting.catch(() => {});
    }
    const disarm = moment(strike);
    await until(name, () => acting !== undefined, MOMENT_PATIENCE_MS).catch(() => {});
    while (!acting) strike(await anyRunning(), "at any moment");
    disarm();
    return acting;
  }

  const freeze = (ms: number) => async (host: Host) => {
    frozen.add(host);
    host.signal("SIGSTOP");
    await pause(site, ms).finally(() => host.signal("SIGCONT"));
    frozen.delete(host);
  };
  const aWhile = (): Promise<void> => pause(site, 1000 + random.below(LEASE_MS * 1.5));

  return {
    kill: () => atWorstMoment("kill", (host) => host.end("SIGKILL")),
    "double kill": () =>
      atWorstMoment("kill", async (host) => {
        await host.end("SIGKILL");
        await pause(site, 200 + random.below(600));
        note("kill during the start");
        await host.end("SIGKILL");
      }),
    restart: () => atWorstMoment("SIGTERM", (host) => host.end("SIGTERM")),
    freeze: () => atWorstMoment("freeze", freeze(LEASE_MS + 500 + random.below(2000))),
    "long freeze": () => atWorstMoment("long freeze", freeze(LONG_FREEZE_MS)),
    async "full disk"() {
      if (!disk.fill) return;
      await store.compact();
      note("the disk fills");
      await disk.fill(aWhile());
    },
    async "database restart"() {
      if (!cluster) return;
      const mode = nextShutdown();
      note(`PostgreSQL ${mode === "fast" ? "restarts" : "crashes"}`);
      await cluster.stop(mode);
      await aWhile();
      await cluster.start();
    },
    async "model outage"() {
      note("model: an outage");
      model.weather = "down";
      await pause(site, 2000);
      model.weather = "stormy";
    },
    async "dropped connections"() {
      note("GitHub: every connection drops");
      stage.github.dropConnections();
    },
  };
}
