import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
  type YAMLError,
} from "yaml";
import { messageOf } from "../errors.ts";

const MAX_ALIASES = 100;

export type KeyPath = readonly (string | number)[];

export interface Mistake {
  line: number;
  message: string;
}

export type ParsedYaml = { mistakes: Mistake[] } | { value: unknown; lineOf(path: KeyPath): number };

const keyText = (key: unknown): string => String(isScalar(key) ? key.value : key).toLowerCase();

function explain(error: YAMLError, source: string): string {
  if (error.code === "TAB_AS_INDENT") return "A tab is used for indentation; YAML needs spaces.";
  if (error.code === "MULTIPLE_DOCS") return "A second YAML document starts here; remove the --- line.";
  if (error.code !== "DUPLICATE_KEY") return `This is not valid YAML: ${error.message}.`;
  const [key] = source.slice(error.pos[0]).split(/:\s|:$|\n/, 1);
  return `The key ${key} is a duplicate; keep one of the two.`;
}

/** Keys in lower case, and an empty value as an absent one. */
function tidy(value: unknown): unknown {
  if (value === null) return undefined;
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(tidy);
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.toLowerCase(), tidy(item)]));
}

/** The deepest node that the path reaches: for a setting, its key. */
function locate(node: unknown, [step, ...rest]: KeyPath): Node | undefined {
  if (step === undefined) return undefined;
  if (isSeq(node)) return node.items.filter(isNode)[Number(step)];
  const pair = isMap(node) ? node.items.find(({ key }) => keyText(key) === step) : undefined;
  return pair && (locate(pair.value, rest) ?? (pair.key as Node));
}

export function parseYaml(source: string): ParsedYaml {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line;
  const document = parseDocument(source, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    uniqueKeys: (a, b) => keyText(a) === keyText(b),
  });
  // One slip makes the parser stumble several times on its line.
  const errors = document.errors.filter(
    (error, index, all) => index === 0 || lineAt(error.pos[0]) !== lineAt(all[index - 1]?.pos[0]),
  );
  if (errors.length > 0) {
    return {
      mistakes: errors.map((error) => ({ line: lineAt(error.pos[0]), message: explain(error, source) })),
    };
  }

  let firstAlias: number | undefined;
  visit(document, {
    Alias(_, node) {
      firstAlias ??= node.range?.[0];
    },
    // Without quotes, YAML reads !owner/name as a tag on nothing.
    Scalar(_, node) {
      if (node.tag?.startsWith("!") && !node.value) node.value = node.tag;
    },
  });
  try {
    const value = tidy(document.toJS({ maxAliasCount: MAX_ALIASES }));
    return { value, lineOf: (path) => lineAt(locate(document.contents, path)?.range?.[0]) };
  } catch (error) {
    return {
      mistakes: [{ line: lineAt(firstAlias), message: `The YAML aliases are refused: ${messageOf(error)}.` }],
    };
  }
}
