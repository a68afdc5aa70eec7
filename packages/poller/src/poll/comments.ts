import { hash } from "node:crypto";
import { classifyComment } from "../classify/comment.ts";
import type { CommentEntry } from "../github/schemas.ts";
import { openAmong } from "../store/pulls.ts";
import type { CommentSource } from "../types.ts";
import type { Progress } from "./commit.ts";
import { type Poll, unlessIgnored } from "./context.ts";
import { type Cursors, isOld, remember } from "./cursor.ts";
import { judge } from "./judge.ts";
import { commentList } from "./lists.ts";
import { readBack, readFirstPage } from "./walk.ts";

// With the text, since two edits can fall in one second.
const versionOf = ({ id, updatedAt, body }: CommentEntry): string =>
  hash("sha256", `${id} ${updatedAt} ${body}`, "base64").slice(0, 16);

/** What there is to save, if anything. Each version of a comment is judged once, by the rules of its own time. */
export async function readComments(
  poll: Poll,
  cursors: Cursors,
  source: CommentSource,
): Promise<Progress | undefined> {
  const { api, repo, rules, options } = poll;
  const cursor = cursors[source];
  const list = commentList(repo.name, source, cursors.since);
  const first = await readFirstPage(api, list, cursor.etag);
  if (first.unchanged) return undefined;

  const { entries, at, etag } = await readBack(api, list, first, cursor);
  const judgedBefore = new Set(cursor.seen.map(([, version]) => version));
  const fresh = entries
    .filter(({ updatedAt }) => updatedAt > cursor.judgedTo)
    .map((comment) => ({ comment, version: versionOf(comment) }))
    .filter(({ version }) => !judgedBefore.has(version));
  if (fresh.length === 0 && at === cursor.at && etag === cursor.etag) return undefined;

  const candidates = fresh.flatMap(({ comment }) => {
    const context = { repoId: repo.id, source, handle: rules.handle, old: isOld(cursor, comment) };
    const about = { number: comment.pullNumber, touched: { source, id: comment.id } };
    return unlessIgnored(poll, about, classifyComment(comment, context));
  });
  const open = await openAmong(
    options.db,
    repo.id,
    candidates.map(({ number }) => number),
  );
  const judged = await judge(poll, candidates, open);

  const next = remember(
    { ...cursor, at, etag },
    fresh.map(({ comment, version }) => [comment.updatedAt, version]),
  );
  const active = fresh.some(({ comment }) => !isOld(cursor, comment));
  return { cursors: { ...cursors, [source]: next }, active, ...judged };
}
