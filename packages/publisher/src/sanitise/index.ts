import { revealControls, type SanitiseContext } from "@pr-review-agent/report";
import { breakCommands } from "./commands.ts";
import { isWithinLimits } from "./limits.ts";
import { isCodeSpan, parse, readsBackAs, serialise } from "./markdown.ts";
import { codeBlock, rebuild } from "./rebuild.ts";

function defuse(text: string, field: number): string {
  if (isCodeSpan(text)) return text;
  if (isWithinLimits(text, field)) {
    const tree = rebuild(parse(text));
    const markdown = serialise(tree);
    if (readsBackAs(markdown, tree)) return markdown;
  }
  return serialise({ type: "root", children: [codeBlock(text)] });
}

/**
 * Rewrites untrusted Markdown so that GitHub shows all of it and acts on none of it.
 * Without a `handle`, any name at the start of a line of code may be the agent's, so every one is broken.
 */
export function sanitise(markdown: string, { handle, field = 1 }: SanitiseContext = {}): string {
  if (!markdown.trim()) return "";
  return breakCommands(defuse(revealControls(markdown), field), handle);
}
