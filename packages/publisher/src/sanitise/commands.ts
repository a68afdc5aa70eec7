import { zeroWidthSpace } from "./text.ts";

const bots = ["bors", "mergifyio", "dependabot", "rustbot"];

// Any letter counts: Prow matches without case, by which `ſ` is an `s`.
const command = /^([^\S\n]*)(\/\p{L}[\p{L}-]*(?=\s|$)|bors[\s:]|@([\w-]+))/gimu;

/** Other bots read the raw text, and don't know a fence from prose. */
export function breakCommands(markdown: string, handle: string | undefined): string {
  return markdown.replace(command, (line, indent: string, words: string, name?: string) => {
    const isCommand = !name || !handle || [...bots, handle.toLowerCase()].includes(name.toLowerCase());
    return isCommand ? `${indent}${zeroWidthSpace}${words}` : line;
  });
}
