import type { Context } from "../context.ts";
import { RequestFailure } from "../github/failure.ts";
import { findRun } from "../runs/run.ts";
import { deliver } from "./deliver.ts";
import { end } from "./end.ts";
import { afterFailure } from "./failure.ts";
import { type Attempt, LeaseLost, Overtaken, type PostOptions, type PostResult } from "./types.ts";

async function tryOnce(attempt: Attempt): Promise<PostResult> {
  const { run, settings, now } = attempt;
  if (run.state !== "owed") return end(attempt, run.state);
  const at = now() + settings.retrySeconds * 1000;
  if (settings.dryRun && !run.dryRun) return { status: "retry", reason: "held", at };
  try {
    return await deliver(attempt);
  } catch (error) {
    if (error instanceof RequestFailure) return afterFailure(attempt, error);
    if (error instanceof Overtaken) return { status: "retry", reason: "unconfirmed", at };
    throw error;
  }
}

export async function post(context: Context, key: string, options: PostOptions): Promise<PostResult> {
  const { db, now, timeoutMs } = context;
  const { octokit, settings, holdsLease = () => true, signal, repo, onEnd } = options;
  if (db.isTransaction)
    throw new Error("A marker must be committed before its comment is sent; post outside `within`.");
  const run = await findRun(db, key);
  if (!run) throw new Error(`There is no run ${key}; record it before posting it.`);

  try {
    return await tryOnce({
      ...context,
      run: { ...run, pull: { ...run.pull, repo: repo ?? run.pull.repo } },
      settings,
      onEnd,
      connection: { octokit, signal, now, timeoutMs },
      async assertLease() {
        if (!(await holdsLease())) throw new LeaseLost();
      },
    });
  } catch (error) {
    if (error instanceof LeaseLost) return { status: "lease_lost" };
    throw error;
  }
}
