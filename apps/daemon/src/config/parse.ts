import * as v from "valibot";
import { describeIssue, type Malformed } from "./malformed.ts";
import { type Conflict, conflicts, gaps, unnamedHost } from "./rules.ts";
import { configSchema, type WrittenConfig } from "./schema.ts";
import { type KeyPath, type Mistake, parseYaml } from "./yaml.ts";

// With more, the file is something other than a config.
const MAX_MISTAKES = 100;

/** A daemon needs repositories, people and an engine. Other commands work without them. */
export type Purpose = "daemon" | "command";

export type Parsed = { config: WrittenConfig } | { mistakes: Mistake[] };

function without(value: unknown, [key, ...rest]: KeyPath): unknown {
  if (typeof key !== "string" || typeof value !== "object" || value === null) return undefined;
  const { [key]: inner, ...others } = value as Record<string, unknown>;
  const kept = without(inner, rest);
  return kept === undefined ? others : { ...others, [key]: kept };
}

/** A misspelt key leaves a gap too, which is the same mistake. */
function followsFrom({ setting, message }: Conflict, { meant }: Malformed): boolean {
  return message.includes(meant) || meant.startsWith(`${setting}.`);
}

/** Every mistake at once, in the order of the file. */
export function parseConfig(source: string, purpose: Purpose): Parsed {
  const yaml = parseYaml(source);
  if ("mistakes" in yaml) return { mistakes: yaml.mistakes.slice(0, MAX_MISTAKES) };
  if (yaml.value === undefined) {
    return {
      mistakes: [{ line: 1, message: "The file is empty; `pr-review-agent init --force` writes a config." }],
    };
  }

  const { issues = [] } = v.safeParse(configSchema, yaml.value, { abortPipeEarly: true });
  const malformed = issues.slice(0, MAX_MISTAKES).map(describeIssue);
  // Without its malformed settings, the rest of the file can still be held to the rules between settings.
  const rest = malformed.reduce<unknown>((value, { path }) => without(value, path), yaml.value);
  const { success, output: config } = v.safeParse(configSchema, rest ?? {});
  const between = success
    ? [...conflicts(config), ...unnamedHost(rest ?? {}), ...(purpose === "daemon" ? gaps(config) : [])]
    : [];
  if (success && malformed.length + between.length === 0) return { config };

  const mistakes = [
    ...malformed.map(({ path, message }) => ({ line: yaml.lineOf(path), message })),
    ...between
      .filter((conflict) => !malformed.some((cause) => followsFrom(conflict, cause)))
      .map(({ setting, message }) => ({ line: yaml.lineOf(setting.split(".")), message })),
  ];
  const distinct = new Map(mistakes.map((mistake) => [`${mistake.line} ${mistake.message}`, mistake]));
  return { mistakes: [...distinct.values()].toSorted((a, b) => a.line - b.line) };
}
