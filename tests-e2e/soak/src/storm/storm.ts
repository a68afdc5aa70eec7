import { until } from "@pr-review-agent/harness/command";
import { pause, type Site } from "../site/site.ts";
import { createDisruptions } from "./disruptions.ts";
import { githubFaults } from "./github-faults.ts";
import type { StormyModel } from "./model.ts";
import type { Operator } from "./operator.ts";
import type { Disruption } from "./plan.ts";
import type { Traffic } from "./traffic.ts";

const TRIGGER_GAP_MS = 200;
const MAX_BACKLOG = 15;
const BACKLOG_PATIENCE_MS = 700;
const TRIGGERS_PER_GITHUB_FAULT = 3;

export interface Cast {
  traffic: Traffic;
  model: StormyModel;
  operator: Operator;
}

/** Plays the plan. Disruptions of different kinds overlap each other and the traffic. */
export async function playStorm(
  site: Site,
  { traffic, model, operator }: Cast,
  plan: Disruption[][],
): Promise<void> {
  const disruptions = createDisruptions(site, model);
  const addGitHubFault = githubFaults(site);
  const underWay = new Map<Disruption, Promise<unknown>>();
  const keepsUp = (): boolean => operator.backlog < MAX_BACKLOG && site.hosts.some((host) => host.isUp());
  try {
    for (const [index, step] of plan.entries()) {
      // Or a slow machine would do most of the work after the faults have ended.
      await until("the daemons to catch up", keepsUp, BACKLOG_PATIENCE_MS).catch(() => {});
      await Promise.all([traffic.next(), pause(site, TRIGGER_GAP_MS)]);
      if (index % TRIGGERS_PER_GITHUB_FAULT === 0) addGitHubFault();
      for (const disruption of step) {
        await underWay.get(disruption);
        underWay.set(disruption, disruptions[disruption]());
        underWay.get(disruption)?.catch(() => {});
      }
    }
  } finally {
    await Promise.allSettled(underWay.values());
  }
  await Promise.all(underWay.values());

  model.weather = "fair";
  operator.generous = true;
  site.stage.github.clearFaults();
  site.stage.github.dropConnections();
  await traffic.catchUp();
}
