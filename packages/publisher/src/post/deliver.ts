import type { Content } from "../content.ts";
import { RequestFailure } from "../github/failure.ts";
import { findComment } from "../github/find-comment.ts";
import { type LivePull, readPull } from "../github/pulls.ts";
import {
  type Draft,
  type LandedComment,
  loadComments,
  type SentComment,
  SUMMARY,
  sourceOf,
  storeComment,
} from "../runs/comments.ts";
import { loadContent } from "../runs/text.ts";
import type { Outcome } from "../types.ts";
import { confirm, end, postedOutcome } from "./end.ts";
import { hasSameDiff, owedInline } from "./inline.ts";
import { sendComment } from "./send.ts";
import type { Attempt, PostResult } from "./types.ts";

/** Looks for each comment that may exist. Resolves to when to look again, if one could still appear. */
async function resolveDoubts(attempt: Attempt, doubts: readonly SentComment[]): Promise<number | undefined> {
  const pull = await readPull(attempt.connection, attempt.run.pull);
  for (const comment of doubts) {
    const searchedAt = attempt.now();
    const id = await findComment(attempt.connection, pull, sourceOf(comment), comment.marker);
    if (id !== undefined) await confirm(attempt, { ...comment, id });
    else if (searchedAt < comment.landsBy) return comment.landsBy;
  }
  return undefined;
}

async function draftSummary({ settings, render }: Attempt, content: Content, pull: LivePull): Promise<Draft> {
  const options = { ...settings, pullNumber: pull.number, repoUrl: pull.repoUrl, supersededBy: pull.headSha };
  if (content.kind === "notice") return render(content, options);
  const superseded = content.headSha !== pull.headSha;
  // The header counts the commits up to the one that was read.
  const commits = superseded ? content.commits : pull.commits;
  return { ...(await render({ ...content, commits }, options)), superseded };
}

async function endDryRun(attempt: Attempt, draft: Draft, previous?: SentComment): Promise<PostResult> {
  const { db, run, log } = attempt;
  await storeComment(db, run.key, { finding: SUMMARY, marker: "", draft, landsBy: 0 }, previous);
  log?.info({ key: run.key, body: draft.body }, "a dry run would have posted this comment");
  return end(attempt, "dry_run");
}

/** `summary` is one that has just landed. The last comment's id is stored together with the stamp. */
async function finish(
  attempt: Attempt,
  { content, pull, sent }: { content: Content; pull: LivePull; sent: readonly SentComment[] },
  outcome: Outcome,
  summary?: LandedComment,
): Promise<PostResult> {
  const wanted = owedInline(content, sent, attempt.settings);
  const owed = wanted.length > 0 && (await hasSameDiff(attempt.connection, content, pull)) ? wanted : [];
  let unconfirmed = summary;
  for (const comment of owed.filter((outgoing) => !attempt.holdsSecret(outgoing))) {
    if (unconfirmed) await confirm(attempt, unconfirmed);
    const previous = sent.find(({ finding }) => finding === comment.finding);
    unconfirmed = await sendComment(attempt, pull, comment, previous).catch((error: unknown) => {
      if (!(error instanceof RequestFailure && error.details.status === 422)) throw error;
      attempt.log?.warn(
        { key: attempt.run.key, finding: comment.finding },
        "GitHub has no line for an inline comment",
      );
      return undefined;
    });
  }
  return end(attempt, outcome, unconfirmed);
}

export async function deliver(attempt: Attempt): Promise<PostResult> {
  const { db, run, settings } = attempt;
  let sent = await loadComments(db, run.key);
  const doubts = sent.filter(({ id }) => id === undefined);
  if (doubts.length > 0 && !run.dryRun) {
    const at = await resolveDoubts(attempt, doubts);
    if (at !== undefined) return { status: "retry", reason: "unconfirmed", at };
    sent = await loadComments(db, run.key);
    if (run.publishAttempts >= settings.maxPublishAttempts)
      return end(attempt, postedOutcome(sent) ?? "given_up");
  }

  const posted = postedOutcome(sent);
  const content = await loadContent(db, run);
  if (!content) return end(attempt, "refused");
  if (posted && owedInline(content, sent, settings).length === 0) return end(attempt, posted);

  const pull = await readPull(attempt.connection, run.pull);
  if (!pull.open) return end(attempt, posted ?? "closed");
  if (posted) return finish(attempt, { content, pull, sent }, posted);

  const draft = await draftSummary(attempt, content, pull);
  if (attempt.holdsSecret([content, draft.body])) return end(attempt, "refused");
  if (draft.superseded && !settings.postSuperseded) return end(attempt, "dropped");
  const previous = sent.find(({ finding }) => finding === SUMMARY);
  if (run.dryRun) return endDryRun(attempt, draft, previous);

  const summary = await sendComment(attempt, pull, { finding: SUMMARY, draft }, previous);
  return finish(attempt, { content, pull, sent }, draft.superseded ? "superseded" : "published", summary);
}
