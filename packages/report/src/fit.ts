import type { Sanitise, Subject } from "./documents.ts";
import { createFields, type Fields } from "./fields.ts";

/** 60,000 less room for a hidden marker. GitHub refuses more than 65,536. */
export const maxBodyLength = 59_800;

// Even spelt out as code points, the 15 paths and one finding that always stay fit at this length.
const shortestField = 200;

interface Layout {
  /** How many of its items (findings, rows) a body may show: all, then fewer as whole sections go. */
  itemCounts?: readonly number[];
  write(fields: Fields, items: number): string;
}

/** A body is laid out several times on its way under the cap, mostly from the same texts. */
function remembering(sanitise: Sanitise): Sanitise {
  const known = new Map<string, string>();
  return (markdown, context) => {
    const key = `${context.field} ${markdown}`;
    const safe = known.get(key) ?? sanitise(markdown, context);
    known.set(key, safe);
    return safe;
  };
}

/** Drops whole sections, then shortens prose, then drops items from the end, until the body fits. */
export function fit(
  { handle, target }: Pick<Subject, "handle" | "target">,
  sanitise: Sanitise,
  { itemCounts = [], write }: Layout,
): { body: string; items: number } {
  const once = remembering(sanitise);
  const cap = target === "terminal" ? Number.POSITIVE_INFINITY : maxBodyLength;
  let [items = 0, ...fewer] = itemCounts;
  let fieldLength = cap;
  for (;;) {
    const fields = createFields(once, handle, fieldLength);
    const body = write(fields, items);
    if (body.length <= cap) return { body, items };
    // Aims a little low, since every further try sanitises the shortened texts again.
    const share = (0.9 * cap) / body.length;
    if (fewer.length > 0) [items = 0, ...fewer] = fewer;
    else if (fieldLength > shortestField)
      fieldLength = Math.max(shortestField, Math.floor(fields.longest() * share));
    else if (items > 0) items = Math.min(items - 1, Math.ceil(items * share));
    else throw new RangeError(`Even the header and the notes exceed ${cap} characters; check the sanitiser.`);
  }
}
