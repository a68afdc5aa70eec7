import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { createContext, Script } from "node:vm";
import { shorten, showPath } from "../prompt/text.ts";
import { type Entry, readText } from "../tree.ts";
import { find, fitting, isBinary, type Scope, ToolError } from "./files.ts";

const mostMatches = 60;
const filesAtOnce = 16;
const mostMsPerFile = 1000;
const mostMs = 20_000;

type Place = Pick<Entry, "path" | "absolute">;

/** The files under a folder, a few at a time. Links aren't followed. */
async function* walk(folder: Place): AsyncGenerator<Place[]> {
  const entries = (await readdir(folder.absolute, { withFileTypes: true })).filter(
    ({ name }) => name !== ".git",
  );
  const place = ({ name }: { name: string }): Place => ({
    path: join(folder.path, name),
    absolute: join(folder.absolute, name),
  });
  const files = entries.filter((entry) => entry.isFile()).map(place);
  while (files.length > 0) yield files.splice(0, filesAtOnce);
  for (const entry of entries) if (entry.isDirectory()) yield* walk(place(entry));
}

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern);
  } catch {
    throw new ToolError("That is not a JavaScript regex. Escape brackets and other signs with a backslash.");
  }
}

// Only a script's timeout can interrupt a regex that backtracks for ever.
const context = createContext({});
const runWork = new Script("work()");

function matchesIn(text: string, path: string, regex: RegExp): string[] {
  const matches: string[] = [];
  context.work = () => {
    for (const [index, line] of text.split(/\r?\n/).entries()) {
      if (regex.test(line)) matches.push(`${showPath(path)}:${index + 1} ${shorten(line.trim(), 200)}`);
      if (matches.length > mostMatches) return;
    }
  };
  try {
    runWork.runInContext(context, { timeout: mostMsPerFile });
    return matches;
  } catch {
    throw new ToolError("The pattern is too slow. Use a simpler one.");
  } finally {
    context.work = undefined;
  }
}

export async function search(
  { pattern, path }: { pattern: string; path?: string },
  scope: Scope,
): Promise<string> {
  const regex = compile(pattern);
  const start = await find(scope.root, path);
  const deadline = Date.now() + mostMs;
  const matches: string[] = [];
  const report = (whole: boolean): string => {
    const shown = fitting(matches.slice(0, mostMatches));
    const more = !whole || shown.length < matches.length ? ["[There may be more: narrow the search]"] : [];
    return [...shown, ...more].join("\n") || "[No matches]";
  };
  for await (const files of start.isFile ? [[start]] : walk(start)) {
    const texts = await Promise.all(files.map((file) => readText(file).catch(() => "")));
    for (const [index, file] of files.entries()) {
      if (matches.length > mostMatches || Date.now() > deadline || scope.signal.aborted) return report(false);
      const text = texts[index];
      if (text && !isBinary(text)) matches.push(...matchesIn(text, file.path, regex));
      // Other work gets its turn between two slow files.
      await setImmediate();
    }
  }
  return report(true);
}
