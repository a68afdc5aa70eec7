import type { KnownPull } from "../classify/types.ts";
import { toFailure } from "../errors.ts";
import { savePulls } from "../store/pulls.ts";
import { saveProgress } from "../store/repos.ts";
import { keepNew } from "../store/triggers.ts";
import { dropWaiting, saveWaiting } from "../store/waiting.ts";
import type { Batch, PullChange } from "../types.ts";
import type { Poll } from "./context.ts";
import type { Cursors } from "./cursor.ts";
import type { Judged } from "./judge.ts";

/** Another host has the repository now, and will read the same entries. */
export class Overtaken extends Error {}

export interface Progress extends Partial<Judged> {
  cursors: Cursors;
  known?: Map<number, KnownPull>;
  changes?: PullChange[];
  /** Keys that were waiting, and have their answer. */
  settled?: string[];
  /** Somebody did something, be it no trigger. */
  active?: boolean;
}

async function announce({ options }: Poll, batch: Batch, result: unknown): Promise<void> {
  try {
    await options.onCommitted?.(batch, result);
  } catch (error) {
    options.log?.warn({ error: toFailure(error).message }, "the callback after a poll failed");
  }
}

/** The cursor, and all that it produced, in one transaction. */
export async function commit(poll: Poll, progress: Progress): Promise<void> {
  const { options, repo, host, revision } = poll;
  const { cursors, known = new Map(), changes = [], triggers = [], undecided = [], settled = [] } = progress;
  const handed = await options.db.transaction().execute(async (trx) => {
    if (!(await saveProgress(trx, { repo, host, revision, cursors }))) throw new Overtaken();
    await savePulls(trx, repo.id, known);
    await dropWaiting(trx, settled);
    await saveWaiting(trx, repo.id, undecided, poll.now());
    const batch = { triggers: await keepNew(trx, triggers), pulls: changes };
    if (batch.triggers.length + batch.pulls.length === 0) return undefined;
    return { batch, result: await options.onBatch(trx, batch) };
  });
  poll.revision++;
  if (handed) void announce(poll, handed.batch, handed.result);
}
