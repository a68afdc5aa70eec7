import type { Claim, HeldClaim } from "@pr-review-agent/queue";
import type { Agent } from "../agent.ts";
import type { Stopping } from "../stopping.ts";
import type { Ticket } from "./admit.ts";
import type { Job } from "./jobs.ts";

/** The agent while it holds one claim. */
export interface Shift extends Agent {
  claim: Claim<Job, Ticket>;
  lease: HeldClaim;
  stopping: Stopping;
}
