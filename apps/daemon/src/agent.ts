import type { Engine } from "@pr-review-agent/engine";
import type { Workspace } from "@pr-review-agent/workspace";
import { openCache } from "./checkouts.ts";
import { connectGitHub } from "./connect.ts";
import { buildEngine, type EngineChoice } from "./engines.ts";
import { createFetch } from "./github/fetch.ts";
import type { GitHub } from "./github/index.ts";
import { openRecords, type Records } from "./records.ts";
import type { Setup } from "./setup.ts";

/** Everything that working through the queue takes. */
export interface Agent extends Setup, Records {
  github: GitHub;
  workspace: Workspace;
  /** The engine that was chosen for one request, else this process's own. */
  engine(choice?: EngineChoice): Engine;
}

/** Missing credentials are found before anything is created on disk. */
export async function openAgent(setup: Setup, own?: EngineChoice): Promise<Agent> {
  const fetch = createFetch(setup.env);
  const github = await connectGitHub(setup, fetch, "required");
  const engine = buildEngine(setup, fetch, own);
  const records = await openRecords(setup);
  const workspace = await openCache(setup).catch(async (error: unknown) => {
    await records[Symbol.asyncDispose]();
    throw error;
  });
  return {
    ...setup,
    ...records,
    github,
    workspace,
    engine: (choice) => (choice ? buildEngine(setup, fetch, choice) : engine),
    async [Symbol.asyncDispose]() {
      await workspace.close();
      await records[Symbol.asyncDispose]();
    },
  };
}
