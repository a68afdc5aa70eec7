import * as v from "valibot";
import { conflicts, gaps } from "./rules.ts";
import { configSchema, type WrittenConfig } from "./schema.ts";
import { type KeyPath, type Mistake, parseYaml } from "./yaml.ts";

/** A daemon needs repositories, people and an engine. Other commands work without them. */
export type Purpose = "daemon" | "command";

export type Parsed = { config: WrittenConfig } | { mistakes: Mistake[] };

const pathOf = (issue: v.BaseIssue<unknown>): KeyPath =>
  issue.path?.map(({ key }) => key as string | number) ?? [];

const settingAt = (path: KeyPath): string => path.filter((step) => typeof step === "string").join(".");

function without(value: unknown, [key, ...rest]: KeyPath): unknown {
  if (typeof key !== "string" || typeof value !== "object" || value === null) return undefined;
  const { [key]: inner, ...others } = value as Record<string, unknown>;
  const kept = without(inner, rest);
  return kept === undefined ? others : { ...others, [key]: kept };
}

/** Every mistake at once, in the order of the file. */
export function parseConfig(source: string, purpose: Purpose): Parsed {
  const yaml = parseYaml(source);
  if ("mistakes" in yaml) return yaml;
  if (yaml.value === undefined) {
    return {
      mistakes: [{ line: 1, message: "The file is empty; `pr-review-agent init --force` writes a config." }],
    };
  }

  const { issues = [] } = v.safeParse(configSchema, yaml.value, { abortPipeEarly: true });
  const malformed = issues.map((issue) => ({ path: pathOf(issue), message: issue.message }));
  // Without its malformed settings, the rest of the file can still be held to the rules between settings.
  const rest = malformed.reduce<unknown>((value, { path }) => without(value, path), yaml.value);
  const config = v.parse(configSchema, rest ?? {});
  // A misspelt key leaves a gap too, which is the same mistake.
  const isExplained = (setting: string): boolean =>
    malformed.some(({ path }) => path.length < 2 || setting.startsWith(`${path[0]}.`));
  const between = [...conflicts(config), ...(purpose === "daemon" ? gaps(config) : [])];

  const mistakes = [
    ...malformed.map(({ path, message }) => ({
      line: yaml.lineOf(path),
      message: `${settingAt(path) || "The file"} ${message}${message.endsWith("?") ? "" : "."}`,
    })),
    ...between
      .filter(({ setting }) => !isExplained(setting))
      .map(({ setting, message }) => ({ line: yaml.lineOf(setting.split(".")), message })),
  ];
  return mistakes.length > 0 ? { mistakes: mistakes.toSorted((a, b) => a.line - b.line) } : { config };
}
