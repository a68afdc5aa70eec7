import { confirmComment, type LandedComment, type SentComment, SUMMARY } from "../runs/comments.ts";
import { findRun, moveRun } from "../runs/run.ts";
import { atomically } from "../runs/tables.ts";
import { eraseText } from "../runs/text.ts";
import type { Outcome } from "../types.ts";
import type { Attempt, Ended } from "./types.ts";

/** How a run ends once its summary is out, whatever becomes of its inline comments. */
export function postedOutcome(comments: readonly SentComment[]): Outcome | undefined {
  const summary = comments.find(({ finding, id }) => finding === SUMMARY && id !== undefined);
  return summary && (summary.draft?.superseded ? "superseded" : "published");
}

export function confirm({ db, run, now }: Attempt, comment: LandedComment): Promise<void> {
  return atomically(db, (trx) => confirmComment(trx, run.key, comment, now()));
}

/** A comment that landed is a fact, so it is stamped even if the lease has run out since. */
export async function end(attempt: Attempt, outcome: Outcome, landed?: LandedComment): Promise<Ended> {
  const { db, run, log } = attempt;
  if (!landed) await attempt.assertLease();
  const ended = await atomically(db, async (trx) => {
    if (landed) await confirm({ ...attempt, db: trx }, landed);
    const moved = run.state === "owed" && (await moveRun(trx, run, outcome));
    if (moved && outcome === "refused") await eraseText(trx, run.key);
    const stamped = (await findRun(trx, run.key)) ?? run;
    const result: Ended = {
      status: "ended",
      outcome: stamped.state as Outcome,
      run: stamped,
      already: !moved,
    };
    await attempt.onEnd?.(trx, result);
    return result;
  });
  if (ended.already) return ended;

  const { key, publishError, commentId } = ended.run;
  if (outcome === "given_up") log?.error({ key, error: publishError }, "gave up posting a run");
  else if (outcome === "refused") log?.error({ key }, "refused a comment that holds a secret");
  else if (outcome === "dropped") log?.warn({ key }, "dropped a run because the head has moved");
  else log?.info({ key, outcome, commentId }, "ended a post");
  return ended;
}
