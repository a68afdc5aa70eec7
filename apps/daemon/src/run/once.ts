import type { Agent } from "../agent.ts";
import type { Stopping } from "../stopping.ts";
import { createIntake } from "../work/intake.ts";
import { drain } from "../work/worker.ts";
import { checkPoll } from "./start-up.ts";
import { upkeep } from "./upkeep.ts";

/** Polls once, and works until nothing is due. */
export async function runOnce(agent: Agent, stopping: Stopping): Promise<void> {
  const intake = createIntake(agent, stopping.deadline);
  try {
    checkPoll(await intake.poller.pollOnce(stopping.signal));
    await drain(agent, stopping);
    await upkeep(agent, stopping.signal);
  } finally {
    await intake.settled();
  }
  const { pending } = await agent.queue.counts();
  agent.log.info({ waiting: pending }, "nothing more is due");
}
