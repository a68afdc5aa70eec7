import { openAgent } from "../agent.ts";
import { loadConfig } from "../config/load.ts";
import { reloaded } from "../config/reload.ts";
import { messageOf } from "../errors.ts";
import { runLoops } from "../run/loops.ts";
import { runOnce } from "../run/once.ts";
import { checkCredentials, checkEngine } from "../run/start-up.ts";
import { type GlobalOptions, setUp } from "../setup.ts";
import { stopOnSignals } from "../stopping.ts";
import { createIntake } from "../work/intake.ts";

export async function startDaemon(options: GlobalOptions & { once?: boolean }): Promise<void> {
  // Left alone, a SIGHUP during the start would end the process. It is acted on once the daemon runs.
  let hungUp = false;
  process.on("SIGHUP", () => (hungUp = true));

  let config = await loadConfig(options.config, "daemon");
  const setup = { ...(await setUp(config)), config: () => config };
  const { log } = setup;
  const stopping = stopOnSignals((signal) => log.info({ signal }, "stopping"));
  await using agent = await openAgent(setup);
  await checkEngine(agent, stopping.signal);
  // What waited under the old settings may fit the new ones.
  await agent.queue.wake();
  if (options.once) return await runOnce(agent, stopping);

  await checkCredentials(agent, stopping.signal);
  const intake = createIntake(agent, stopping.deadline);
  const { listen } = config.server;
  using _page = listen && (await (await import("../web/server.ts")).serve(agent, intake.poller, listen));

  async function reload(): Promise<void> {
    const next = reloaded(config, await loadConfig(options.config, "daemon"));
    config = next.config;
    intake.poller.reload();
    await agent.queue
      .wake()
      .catch((error: unknown) => log.warn({ error: messageOf(error) }, "could not wake the queue"));
    log.info("reloaded the config");
    if (next.needRestart.length > 0) log.warn({ settings: next.needRestart }, "some changes need a restart");
  }
  let reloading = Promise.resolve();
  function reloadInTurn(): void {
    reloading = reloading
      .then(reload)
      .catch((error: unknown) => log.error({ error: messageOf(error) }, "kept the old config"));
  }
  process.on("SIGHUP", reloadInTurn);
  if (hungUp) reloadInTurn();

  log.info(
    { repos: config.github.repos.length, engine: config.engine.kind, workers: config.worker.count },
    "started",
  );
  await runLoops(agent, intake, stopping);
  log.info("stopped");
}
