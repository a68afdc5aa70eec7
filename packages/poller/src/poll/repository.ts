import { isKind } from "../errors.ts";
import { waitingFailure } from "../store/waiting.ts";
import type { Failure } from "../types.ts";
import { readComments } from "./comments.ts";
import { commit, type Progress } from "./commit.ts";
import type { Poll } from "./context.ts";
import type { Cursors } from "./cursor.ts";
import { readPulls } from "./pulls.ts";
import { retryWaiting } from "./retry.ts";
import { setStartingPoint } from "./start.ts";

export interface PollOutcome {
  active: boolean;
  /** The lists were read, but some trigger still waits for a lookup. */
  caveat?: Failure;
}

/** Each list is saved as soon as it is read, so a trigger waits for no other list. */
export async function pollRepository(poll: Poll, stored: Cursors | undefined): Promise<PollOutcome> {
  if (!stored) {
    await setStartingPoint(poll);
    return { active: false };
  }

  let cursors = stored;
  let active = false;
  async function save(progress: Progress | undefined): Promise<void> {
    if (!progress) return;
    await commit(poll, progress);
    cursors = progress.cursors;
    active ||= progress.active ?? false;
  }

  // First, since it shows that the name is still this repository's, and which pull requests are open.
  await save(await readPulls(poll, cursors));
  await save(await retryWaiting(poll, cursors));
  const failures: unknown[] = [];
  for (const source of ["conversation", "inline"] as const) {
    try {
      await save(await readComments(poll, cursors, source));
    } catch (error) {
      if (!isKind(error, "unavailable", "forbidden")) throw error;
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
  return { active, caveat: await waitingFailure(poll.options.db, poll.repo.id) };
}
