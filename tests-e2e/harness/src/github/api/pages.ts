import { type Answer, type Call, namedRepo, pathById } from "./route.ts";

/** Equal keys are ordered by id, in the same direction. */
export function sorted<T extends { id: number }>(
  items: T[],
  key: (item: T) => number | string,
  direction: string,
): T[] {
  const sign = direction === "desc" ? -1 : 1;
  return items.toSorted((a, b) => sign * (key(a) < key(b) ? -1 : key(a) > key(b) ? 1 : a.id - b.id));
}

/** One page, by offset as on GitHub: entries shift between pages when the list changes. */
export function page<T>(call: Call, items: T[], shape: (item: T) => object): Answer {
  const { world, request } = call;
  const size = Math.min(Math.max(Number(request.query.per_page ?? 0), 0) || 30, 100);
  const current = Math.max(Number(request.query.page ?? 1), 1);
  const last = Math.max(Math.ceil(items.length / size), 1);
  const json = items.slice((current - 1) * size, current * size).map(shape);
  const links = Object.entries({
    prev: current > 1 && current - 1,
    next: current < last && current + 1,
    last: current !== last && last,
    first: current > 1 && 1,
  }).filter(([, number]) => number);
  if (links.length === 0) return { json };
  const repo = namedRepo(call);
  const url = world.apiUrl + (repo ? pathById(request.path, repo) : request.path);
  const link = links.map(
    ([rel, number]) =>
      `<${url}?${new URLSearchParams({ ...request.query, page: String(number) })}>; rel="${rel}"`,
  );
  return { json, headers: { link: link.join(", ") } };
}
