/** Both databases limit the parameters of one statement. An empty list gives no chunk, and so no statement. */
export function* chunks<T>(items: readonly T[], size = 500): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Text from GitHub is kept as JSON, since PostgreSQL refuses NUL. */
export const toJson = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));

export const fromJson = <T>(text: string | null): T | undefined =>
  text === null ? undefined : JSON.parse(text);
