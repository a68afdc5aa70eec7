import { setImmediate } from "node:timers/promises";
import type { Sanitise } from "@pr-review-agent/report";
import type { Content } from "./content.ts";
import { type Rendered, type RenderOptions, renderContent } from "./render.ts";
import { sanitise } from "./sanitise/index.ts";

const TURN_MS = 50;
const BODIES_KEPT = 16;

export type Renderer = (content: Content, options: RenderOptions) => Promise<Rendered>;

class TurnOver extends Error {}

/**
 * A body of slow fields takes seconds, in which no lease would be renewed. The layout is synchronous but quick, so it is
 * broken off after a turn, and begun again with the fields that are done.
 */
async function renderInTurns(content: Content, options: RenderOptions): Promise<Rendered> {
  const done = new Map<string, string>();
  for (;;) {
    let spentMs = 0;
    const withinTurn: Sanitise = (markdown, context) => {
      const key = `${context.field} ${markdown}`;
      const known = done.get(key);
      if (known !== undefined) return known;
      if (spentMs > TURN_MS) throw new TurnOver();
      const startedAt = performance.now();
      const safe = sanitise(markdown, context);
      spentMs += performance.now() - startedAt;
      done.set(key, safe);
      return safe;
    };
    try {
      return renderContent(content, options, withinTurn);
    } catch (error) {
      if (!(error instanceof TurnOver)) throw error;
    }
    await setImmediate();
  }
}

/** Keeps the last few bodies, since a run that isn't posted is tried and looked at again and again. */
export function createRenderer(): Renderer {
  const kept = new Map<string, Promise<Rendered>>();
  return (content, options) => {
    const key = JSON.stringify([content, options]);
    if (kept.size >= BODIES_KEPT && !kept.has(key)) kept.clear();
    const rendered = kept.get(key) ?? renderInTurns(content, options);
    kept.set(key, rendered);
    return rendered;
  };
}
