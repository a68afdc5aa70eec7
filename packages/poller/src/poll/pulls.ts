import { isDeepStrictEqual } from "node:util";
import { classifyPull, openedKey, rememberPull } from "../classify/pull.ts";
import type { Candidate, KnownPull } from "../classify/types.ts";
import type { PullEntry } from "../github/schemas.ts";
import { loadPulls } from "../store/pulls.ts";
import { yieldedKeys } from "../store/triggers.ts";
import type { PullChange } from "../types.ts";
import type { Progress } from "./commit.ts";
import { type Poll, pullRef, unlessIgnored } from "./context.ts";
import { type Cursor, type Cursors, isOld } from "./cursor.ts";
import { assertOwnPulls, followIdentity } from "./identity.ts";
import { judge } from "./judge.ts";
import { pullList } from "./lists.ts";
import { readBack, readFirstPage } from "./walk.ts";

interface Differences {
  known: Map<number, KnownPull>;
  changes: PullChange[];
  candidates: Candidate[];
}

async function compare(poll: Poll, cursor: Cursor, entries: PullEntry[]): Promise<Differences> {
  const { options, repo } = poll;
  const before = await loadPulls(
    options.db,
    repo.id,
    entries.map(({ id }) => id),
  );
  const drafts = entries.filter(({ id, draft }) => !draft && before.get(id)?.awaitsReady);
  const opened = await yieldedKeys(
    options.db,
    drafts.map(({ id }) => openedKey(repo.id, id)),
  );

  const differences: Differences = { known: new Map(), changes: [], candidates: [] };
  for (const pull of entries) {
    const known = before.get(pull.id);
    // A lagging replica can serve an earlier state, whose head would look like a push.
    if (known ? pull.updatedAt < known.updatedAt : pull.updatedAt < cursor.start.at) continue;
    const history = {
      known,
      old: isOld(cursor, pull),
      openedBefore: opened.has(openedKey(repo.id, pull.id)),
    };
    const next = rememberPull(pull, history);
    if (isDeepStrictEqual(known, next)) continue;

    differences.known.set(pull.id, next);
    if (known?.open !== pull.open) {
      differences.changes.push({ pull: pullRef(poll, pull.id), state: pull.open ? "open" : "closed" });
    }
    const about = { number: pull.id, touched: { source: "pull" } } as const;
    differences.candidates.push(...unlessIgnored(poll, about, classifyPull(pull, history, poll.rules)));
  }
  return differences;
}

/** What there is to save, if anything. */
export async function readPulls(poll: Poll, cursors: Cursors): Promise<Progress | undefined> {
  const first = await readFirstPage(poll.api, pullList(poll.repo.name), cursors.pulls.etag);
  const renamed = await followIdentity(poll, first);
  if (first.unchanged) return renamed ? { cursors } : undefined;

  const { entries, at, etag } = await readBack(poll.api, pullList(poll.repo.name), first, cursors.pulls);
  assertOwnPulls(poll, entries);
  const { known, changes, candidates } = await compare(poll, cursors.pulls, entries);
  if (!renamed && known.size === 0 && etag === cursors.pulls.etag) return undefined;

  const judged = await judge(poll, candidates, new Set(candidates.map(({ number }) => number)));
  const pulls = { ...cursors.pulls, at, etag };
  return { cursors: { ...cursors, pulls }, known, changes, active: known.size > 0, ...judged };
}
