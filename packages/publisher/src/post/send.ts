import { randomBytes } from "node:crypto";
import { RequestFailure } from "../github/failure.ts";
import { createComment, type Place } from "../github/writes.ts";
import {
  type Draft,
  forgetComment,
  type LandedComment,
  type SentComment,
  storeComment,
} from "../runs/comments.ts";
import type { Pull } from "../types.ts";
import { type Attempt, Overtaken } from "./types.ts";

export interface Outgoing {
  finding: number;
  draft: Draft;
  place?: Place;
}

/** Stores the marker, then sends. `previous` is an earlier try at this comment, which was searched for in vain. */
export async function sendComment(
  attempt: Attempt,
  pull: Pull,
  { finding, draft, place }: Outgoing,
  previous?: SentComment,
): Promise<LandedComment> {
  const { db, run, now, timeoutMs, settings } = attempt;
  const retryMs = settings.retrySeconds * 1000;
  const sendBy = now() + timeoutMs;
  const marker = previous?.marker ?? `<!-- ${randomBytes(16).toString("hex")} -->`;
  const comment = { finding, marker, draft, landsBy: sendBy + 2 * retryMs };
  if (!(await storeComment(db, run.key, comment, previous))) throw new Overtaken();

  let sent = false;
  async function lastCheck(): Promise<void> {
    await attempt.assertLease();
    // After a freeze, the answer above may be old, and another worker may be about to stop waiting for us.
    if (now() > sendBy) throw new RequestFailure("no_answer", "The comment could not be sent in time.");
    sent = true;
  }

  try {
    const id = await createComment(
      attempt.connection,
      pull,
      { body: `${draft.body}\n\n${marker}`, place },
      lastCheck,
    );
    return { ...comment, id };
  } catch (error) {
    const kind = error instanceof RequestFailure ? error.kind : undefined;
    if (!sent || kind === "rejected" || kind === "rate_limited") {
      await (previous ? storeComment(db, run.key, previous, comment) : forgetComment(db, run.key, comment));
    } else if (kind === "server_error") {
      await storeComment(db, run.key, { ...comment, landsBy: now() + retryMs }, comment);
    }
    throw error;
  }
}
