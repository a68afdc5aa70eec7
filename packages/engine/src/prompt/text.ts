/** At most this many characters, and says so if there were more. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  // Half of a surrogate pair makes a request invalid.
  return `${text.slice(0, most).replace(/[\ud800-\udbff]$/, "")} […]`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Quoted if the name could be mistaken for more than a name. */
export function showPath(path: string): string {
  return /[\s"\p{Cc}]/u.test(path) ? JSON.stringify(path) : path;
}

/** A line for each of the first items, and a count of the rest. */
export function listed<Item>(items: readonly Item[], most: number, line: (item: Item) => string): string {
  const rest = items.length > most ? [`… and ${items.length - most} more`] : [];
  return [...items.slice(0, most).map(line), ...rest].join("\n");
}

/** The fewest tokens that a real tokeniser makes of a text. Padding has few words, and prose few tokens to a byte. */
export function fewestTokens(text: string): number {
  return Math.min(text.match(/[a-z]+/gi)?.length ?? 0, Math.floor(text.length / 8));
}
