import type { Check } from "./check.ts";
import { isFixture, unquoted } from "./heuristics.ts";

const focused =
  /^\s*((?:it|test|describe|context|suite)(?:\.\w+){0,2}\.only)(?:\.\w+)?\s*[(`]|^\s*(fdescribe|fit)\(\s*["'`]/;

export const focusedTests: Check = async (file) => {
  if (!/\.[cm]?[jt]sx?$/.test(file.path) || isFixture(file.path)) return [];
  // A test runner keeps its tests of this very feature in such a folder.
  if (file.path.includes("/only/")) return [];
  const lines = await unquoted(
    file.added.filter(({ text }) => focused.test(text)),
    file,
  );
  return lines.map(({ line, text }) => {
    const [, only, prefixed] = focused.exec(text) ?? [];
    return {
      cause: text.trim(),
      severity: "major",
      line,
      title: "A focused test switches the others off",
      body: `${file.name} calls \`${only ?? prefixed}\` on line ${line}. The runner then skips the other tests, and can pass while they fail. Remove the focus before merging.`,
    };
  });
};
