import type { Line, ScannedFile } from "./check.ts";

const sourceExtension =
  /\.([cm]?[jt]sx?|vue|svelte|py|rb|php|go|rs|java|kts?|scala|groovy|swift|dart|cs|c|cc|cpp|cxx|h|hpp|mm?|sh|bash|zsh|ps1|pl|lua|exs?|erl|hs|clj|sql|sol|tf|zig)$/i;

export const isSource = (path: string): boolean => sourceExtension.test(path);

/** Test data is wrong on purpose. */
export const isFixture = (path: string): boolean =>
  /(^|\/)_*((test[-_]?)?fixtures?|test[-_]?data|snapshots)_*\/|\.snap$/i.test(path);

export const isTestOrSample = (path: string): boolean =>
  isFixture(path) || /(^|[/._-])(tests?|testing|specs?|examples?|samples?)([/._-])/i.test(path);

/** Leaves out the lines inside a code fence or a string of several lines, which only show such text. */
export async function unquoted(lines: Line[], file: ScannedFile): Promise<Line[]> {
  if (lines.length === 0) return [];
  const quote = file.path.endsWith(".py") ? /"""|'''/g : /(?<!\\)`/g;
  let open = false;
  const startsQuoted = (await file.readHead()).split("\n").map((text) => {
    const before = open;
    if ((text.match(quote)?.length ?? 0) % 2 === 1) open = !open;
    return before;
  });
  // Quotes that never close were miscounted.
  return open ? lines : lines.filter(({ line }) => !startsQuoted[line - 1]);
}
