import { distance } from "fastest-levenshtein";
import type * as v from "valibot";
import { allNames, keysUnder } from "./outline.ts";
import type { KeyPath } from "./yaml.ts";

/** One setting that can't be read. */
export interface Malformed {
  path: KeyPath;
  message: string;
  /** The dotted name of what the person was trying to set. */
  meant: string;
}

const namesIn = (path: KeyPath): string[] => path.filter((step) => typeof step === "string");

function unknownKey(path: KeyPath): Malformed {
  const section = namesIn(path);
  const written = section.join(".");
  const key = section.pop() ?? "";
  const as = (meant: string, cure: string): Malformed => ({ path, meant, message: `${written} ${cure}` });
  if (/(^|_)(token|api_key|secret|password)$/.test(key))
    return as(written, "is not a setting: secrets come from environment variables only; remove it.");

  const known = keysUnder(section);
  const [nearest = ""] = known.toSorted((a, b) => distance(key, a) - distance(key, b));
  const elsewhere = allNames().find((name) => `.${name}`.endsWith(`.${key}`));
  if (!elsewhere || distance(key, nearest) < 2)
    return as([...section, nearest].join("."), `is not a setting; did you mean "${nearest}"?`);
  if (section[0] === "overrides" && section.length > 2)
    return as(written, `can't be overridden; only ${known.join(", ")} can.`);
  return as(elsewhere, `is not a setting; did you mean "${elsewhere}"? Check the indentation.`);
}

export function describeIssue(issue: v.BaseIssue<unknown>): Malformed {
  const steps = issue.path ?? [];
  const path = steps.map(({ key }) => key as string | number);
  const at = (place: KeyPath, complaint: string): Malformed => {
    const meant = namesIn(place).join(".");
    return { path: place, meant, message: `${meant || "The file"} ${complaint}.` };
  };
  // To valibot a list is an object too, whose keys are 0, 1 and so on.
  const list = steps.findIndex(({ type, input }) => type === "object" && Array.isArray(input));
  if (list >= 0) return at(path.slice(0, list), "must hold settings, written as key: value, not a list");
  return issue.type === "never" ? unknownKey(path) : at(path, issue.message);
}
