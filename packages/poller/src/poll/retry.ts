import { openAmong } from "../store/pulls.ts";
import { dueWaiting } from "../store/waiting.ts";
import type { Progress } from "./commit.ts";
import type { Poll } from "./context.ts";
import type { Cursors } from "./cursor.ts";
import { judge } from "./judge.ts";

/** Judges again the candidates whose lookups failed in earlier polls. */
export async function retryWaiting(poll: Poll, cursors: Cursors): Promise<Progress | undefined> {
  const { db } = poll.options;
  const candidates = await dueWaiting(db, poll.repo.id, poll.now());
  if (candidates.length === 0) return undefined;
  const judged = await judge(
    poll,
    candidates,
    await openAmong(
      db,
      poll.repo.id,
      candidates.map(({ number }) => number),
    ),
  );
  const undecided = new Set(judged.undecided.map(({ candidate }) => candidate.key));
  return {
    cursors,
    ...judged,
    settled: candidates.map(({ key }) => key).filter((key) => !undecided.has(key)),
  };
}
