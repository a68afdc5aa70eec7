import { rememberPull } from "../classify/pull.ts";
import type { CommentSource } from "../types.ts";
import { commit } from "./commit.ts";
import type { Poll } from "./context.ts";
import { type Cursor, overlapStart, startingCursor } from "./cursor.ts";
import { assertOwnPulls } from "./identity.ts";
import { commentList, pullList } from "./lists.ts";
import { readFirstPage, walk } from "./walk.ts";

/** Notes where each list ends, and every open pull request: only so can a later update be told from a push or a draft made ready. */
export async function setStartingPoint(poll: Poll): Promise<void> {
  const { api, repo } = poll;
  const first = await readFirstPage(api, pullList(repo.name));
  const open = first.hasNext
    ? (await walk(api, pullList(repo.name, { state: "open" }), () => false)).entries
    : [];
  const entries = [...first.entries, ...open];
  assertOwnPulls(poll, entries);
  const pulls = startingCursor(entries, first.etag);

  // It spares GitHub the sorting of a large repository's whole history.
  const since = pulls.at > 0 ? new Date(overlapStart(pulls.at)).toISOString().replace(".000", "") : undefined;
  async function startOf(source: CommentSource): Promise<Cursor> {
    const page = await readFirstPage(api, commentList(repo.name, source, since));
    // With an empty page, all that is known is that every comment is older than `since`.
    return startingCursor(page.entries, page.etag, since ? Date.parse(since) : 0);
  }

  const cursors = {
    pulls,
    conversation: await startOf("conversation"),
    inline: await startOf("inline"),
    since,
  };
  const known = new Map(entries.map((pull) => [pull.id, rememberPull(pull, { old: true })]));
  await commit(poll, { cursors, known });
  poll.options.log?.info({ repo: repo.name }, "started to watch a repository");
}
