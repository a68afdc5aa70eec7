import type { RequestFailure } from "../github/failure.ts";
import { loadComments } from "../runs/comments.ts";
import { toJson } from "../runs/tables.ts";
import { end, postedOutcome } from "./end.ts";
import type { Attempt, PostResult } from "./types.ts";

const MAX_DELAY_SECONDS = 6 * 3600;
const MAX_ERROR_LENGTH = 300;

function delayMs(failures: number, retrySeconds: number): number {
  return Math.min(retrySeconds * 2 ** (failures - 1), Math.max(MAX_DELAY_SECONDS, retrySeconds)) * 1000;
}

/** A proxy's error page can echo the request's headers. */
function safeMessage({ holdsSecret }: Attempt, { message, details }: RequestFailure): string {
  if (!holdsSecret(message)) return message.slice(0, MAX_ERROR_LENGTH);
  return `The request failed (status ${details.status ?? "none"}) with a message that holds a secret.`;
}

export async function afterFailure(attempt: Attempt, failure: RequestFailure): Promise<PostResult> {
  const { db, run, now, settings, log } = attempt;
  if (failure.kind === "aborted") return { status: "retry", reason: "aborted", at: now() };
  if (failure.details.waitMs !== undefined) {
    log?.info({ key: run.key, waitMs: failure.details.waitMs }, "a post waits for a rate limit");
    return { status: "retry", reason: "rate_limited", at: now() + failure.details.waitMs };
  }

  await attempt.assertLease();
  const failures = run.publishAttempts + 1;
  const error = safeMessage(attempt, failure);
  await db
    .updateTable("runs")
    .set({ publish_attempts: failures, publish_failed_at: now(), publish_error: toJson(error) })
    .where("key", "=", run.key)
    .execute();
  log?.warn({ key: run.key, attempts: failures, error }, "a post failed");
  if (failures < settings.maxPublishAttempts) {
    return { status: "retry", reason: "failed", at: now() + delayMs(failures, settings.retrySeconds) };
  }

  const comments = await loadComments(db, run.key);
  // The last try may have worked after all, which deserves one more look.
  const doubts = comments.filter(({ id }) => id === undefined).map(({ landsBy }) => landsBy);
  if (doubts.length > 0 && failures === settings.maxPublishAttempts) {
    return { status: "retry", reason: "failed", at: Math.max(now(), ...doubts) };
  }
  return end(attempt, postedOutcome(comments) ?? "given_up");
}
