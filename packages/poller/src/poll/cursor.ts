// An entry can become visible some time after its timestamp, so pages are followed this far past the cursor.
const OVERLAP_MS = 10_000;
// One that is later still counts as long as a page that is read anyway shows it.
const REMEMBERED_VERSIONS = 100;

export interface Entry {
  id: number;
  createdAt: number;
  updatedAt: number;
}

/** How far one list has been read. Every time in it is one that GitHub wrote on an entry. */
export interface Cursor {
  /** The starting point. Times are in whole seconds, so within its second the id decides. */
  start: { at: number; id: number };
  /** The newest update that has been read, with nothing missed before it. */
  at: number;
  etag?: string;
  /** Comments up to this time have been judged, and after it the versions in `seen`, each with its time. */
  judgedTo: number;
  seen: [number, string][];
}

export interface Cursors {
  pulls: Cursor;
  conversation: Cursor;
  inline: Cursor;
  /** The comment lists' `since`. It never moves, so their URLs stay the same. */
  since?: string;
}

export function newest(entries: readonly Entry[], floor = 0): number {
  return entries.reduce((at, { updatedAt }) => Math.max(at, updatedAt), floor);
}

export function startingCursor(entries: readonly Entry[], etag: string | undefined, floor = 0): Cursor {
  const at = newest(entries, floor);
  return {
    start: { at, id: entries.reduce((id, entry) => Math.max(id, entry.id), 0) },
    at,
    etag,
    judgedTo: at - 1,
    seen: [],
  };
}

export function overlapStart(at: number): number {
  return at - OVERLAP_MS;
}

export function isOld({ start }: Cursor, { id, createdAt }: Entry): boolean {
  return createdAt < start.at || (createdAt === start.at && id <= start.id);
}

/** Whether a list that is sorted by update, newest first, has nothing new after this entry. */
export function isBehind(cursor: Cursor, entry: Entry): boolean {
  if (entry.updatedAt <= cursor.start.at && isOld(cursor, entry)) return true;
  return entry.updatedAt < overlapStart(cursor.at);
}

/** Adds judged versions, and forgets the oldest of those that lie behind the overlap. */
export function remember(cursor: Cursor, versions: Cursor["seen"]): Cursor {
  const all = [...cursor.seen, ...versions].sort(([a], [b]) => b - a);
  const forgotten = all.slice(REMEMBERED_VERSIONS).find(([time]) => time < overlapStart(cursor.at));
  const judgedTo = forgotten?.[0] ?? cursor.judgedTo;
  return { ...cursor, judgedTo, seen: all.filter(([time]) => time > judgedTo) };
}
