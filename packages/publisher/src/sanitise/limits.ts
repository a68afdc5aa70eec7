const mostCharacters = 8000;
const mostFields = 100;

const mostMatches: [RegExp, number][] = [
  [/^/gm, 100],
  // An underscore inside a word is no emphasis mark.
  [/[*~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, 100],
  [/[[\]]/g, 100],
  [/`/g, 100],
  [/[!-/:-@[-`{-~]/g, 600],
];

const deepContainers = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){7}/m;

/** Past these the parser takes quadratic time or overflows the stack. Real review comments stay far below them. */
export function isWithinLimits(text: string, field: number): boolean {
  if (field > mostFields || text.length > mostCharacters || deepContainers.test(text)) return false;
  return mostMatches.every(([pattern, most]) => (text.match(pattern)?.length ?? 0) <= most);
}
