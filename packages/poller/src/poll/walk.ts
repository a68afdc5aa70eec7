import { type Api, type ListRequest, type Page, readPage } from "../github/api.ts";
import { type Cursor, type Entry, isBehind, newest } from "./cursor.ts";

// Small, since every trigger waits for this reply.
const FIRST_PAGE = { per_page: 30 };
const MAX_WALKS = 4;

interface Walk<T> {
  entries: T[];
  pages: number;
  /** The newest update on the first page. Whatever changes during the walk is no older. */
  top: number;
}

export interface Reading<T> {
  /** Oldest first, with some that were read before. */
  entries: T[];
  /** Where the cursor goes. */
  at: number;
  etag?: string;
}

export function readFirstPage<T>(api: Api, list: ListRequest<T>, etag?: string): Promise<Page<T>> {
  return readPage(api, list, FIRST_PAGE, etag);
}

export async function walk<T extends Entry>(
  api: Api,
  list: ListRequest<T>,
  isLast: (entry: T) => boolean,
): Promise<Walk<T>> {
  const byId = new Map<number, T>();
  let top = 0;
  for (let page = 1; ; page++) {
    const { entries, hasNext } = await readPage(api, list, { per_page: 100, page });
    if (page === 1) top = newest(entries);
    for (const entry of entries) if (!byId.has(entry.id)) byId.set(entry.id, entry);
    const last = entries.at(-1);
    if (!hasNext || (last && isLast(last))) return { entries: [...byId.values()], pages: page, top };
  }
}

/**
 * A deletion between two pages moves an entry onto the page that was already read. So a walk of several pages is
 * whole only if all that it found is still there in the next one.
 */
async function walkWhole<T extends Entry>(
  api: Api,
  list: ListRequest<T>,
  cursor: Cursor,
): Promise<Walk<T> | T[]> {
  const behind = (entry: T): boolean => isBehind(cursor, entry);
  let last = await walk(api, list, behind);
  for (let walks = 1; last.pages > 1; walks++) {
    if (walks === MAX_WALKS) return last.entries;
    const next = await walk(api, list, behind);
    const present = new Set(next.entries.map(({ id }) => id));
    if (last.entries.every((entry) => behind(entry) || present.has(entry.id))) break;
    last = next;
  }
  return last;
}

const oldestFirst = <T extends Entry>(entries: T[]): T[] =>
  entries.toSorted((a, b) => a.updatedAt - b.updatedAt || a.id - b.id);

/** Everything from the first page back to the cursor. */
export async function readBack<T extends Entry>(
  api: Api,
  list: ListRequest<T>,
  first: Page<T>,
  cursor: Cursor,
): Promise<Reading<T>> {
  const last = first.entries.at(-1);
  if (!first.hasNext || (last && isBehind(cursor, last))) {
    return { entries: oldestFirst(first.entries), at: newest(first.entries, cursor.at), etag: first.etag };
  }

  const whole = await walkWhole(api, list, cursor);
  // The list wouldn't hold still: what was found counts, and the next poll reads it all again.
  if (Array.isArray(whole)) return { entries: oldestFirst(whole), at: cursor.at };
  // When one second fills the first page, more of that second can arrive without changing it.
  const mayHideMore = last?.updatedAt === whole.top && whole.top > cursor.at;
  const etag = mayHideMore ? undefined : first.etag;
  return { entries: oldestFirst(whole.entries), at: Math.max(whole.top, cursor.at), etag };
}
