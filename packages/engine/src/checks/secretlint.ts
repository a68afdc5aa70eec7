export interface Match {
  /** secretlint's id for the kind of credential. */
  kind: string;
  secret: string;
  /** Where it starts in the text. */
  index: number;
}

interface Report {
  message: { kind: string; values: Record<string, string> };
  range: [number, number];
}

/** The slice of secretlint's rule interface that its scanners use. */
interface Scanner {
  meta: { id: string };
  create(context: object, options: object): { file(source: object): unknown };
}

/**
 * Runs secretlint's recommended scanners, without its filter: `secretlint-disable` in a pull request does nothing.
 * They are called directly because `@secretlint/core` keeps profiling entries for ever, which a daemon can't afford.
 */
export async function scanForSecrets(content: string, filePath: string): Promise<Match[]> {
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  const matches: Match[] = [];
  const context = {
    createTranslator: () => (kind: string, values: object) => ({ kind, values }),
    report: ({ message: { kind, values }, range }: Report) =>
      matches.push({ kind, secret: Object.values(values)[0] ?? "", index: range[0] }),
  };
  for (const rule of rules as unknown as Scanner[]) {
    if (rule.meta.id.endsWith("-filter-comments")) continue;
    // Given an extension, one rule opens the file itself, relative to the working directory.
    await rule.create(context, {}).file({ content, filePath, ext: "" });
  }
  return matches.sort((a, b) => a.index - b.index);
}
