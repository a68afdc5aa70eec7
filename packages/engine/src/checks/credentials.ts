import type { Check, Hit, Line } from "./check.ts";
import { isTestOrSample } from "./heuristics.ts";
import { type Match, scanForSecrets } from "./secretlint.ts";

const names: [kind: RegExp, name: string][] = [
  [/^AWS/, "An AWS secret key"],
  [/GITHUB|xOauth/, "A GitHub token"],
  [/^npm/i, "An npm token"],
  [/SLACK|Webhook/, "A Slack credential"],
  [/OPENAI/, "An OpenAI key"],
  [/ANTHROPIC/, "An Anthropic key"],
  [/PrivateKey/, "A private key"],
  [/Connection/, "A database password"],
  [/BasicAuth/, "A password in a URL"],
];

const placeholder = /example|placeholder|redacted|change_?me|dummy|fake|your|x{6}|0{8}|\*{3}/i;
const unreachableHost =
  /^([^.]*|127\..*|0\.0\.0\.0|host\.docker\.internal|.*\.(localhost|local|test|invalid))$/i;

function isRealLogin(url: string): boolean {
  const [, password = "", host = ""] = /^[^/]*\/\/[^:]*:([^@]*)@([\w.-]*)/.exec(url) ?? [];
  const looksChosen = password.length >= 8 && /\d/.test(password) && !/pass|secret|^[<[$%]/i.test(password);
  return looksChosen && !unreachableHost.test(host) && !placeholder.test(`${password} ${host}`);
}

/** The rules match by shape. Docs, local set-ups and tests are full of such shapes that open nothing. */
function isReal({ kind, secret }: Match, path: string): boolean {
  if (kind === "PrivateKey") return !isTestOrSample(path);
  if (/Connection|BasicAuth/.test(kind)) return !isTestOrSample(path) && isRealLogin(secret);
  const shortest = kind === "SLACK_TOKEN" ? 40 : 20;
  return secret.length >= shortest && !placeholder.test(secret) && !/[<{$]/.test(secret);
}

/** The lines that each match spans, in one pass over matches that are in order. */
function locate(matches: Match[], lines: Line[]): { match: Match; spanned: Line[]; column: number }[] {
  let at = 0;
  let start = 0;
  return matches.map((match) => {
    while (match.index > start + (lines[at]?.text.length ?? 0)) start += (lines[at++]?.text.length ?? 0) + 1;
    return {
      match,
      spanned: lines.slice(at, at + match.secret.split("\n").length),
      column: match.index - start,
    };
  });
}

export const credentials: Check = async (file) => {
  if (file.added.length === 0) return [];
  const matches = await scanForSecrets(file.lines.map(({ text }) => text).join("\n"), file.path);
  const hits = new Map<number, Hit>();
  for (const { match, spanned, column } of locate(matches, file.lines)) {
    const line = spanned[0]?.line;
    if (!line || hits.has(line) || !spanned.some(({ added }) => added) || !isReal(match, file.path)) continue;
    const name = names.find(([kind]) => kind.test(match.kind))?.[1] ?? "An API key";
    const assignedTo = /([\w.-]+)["']?\s*[:=]/.exec(
      spanned[0]?.text.slice(0, Math.min(column, 100)) ?? "",
    )?.[1];
    hits.set(line, {
      cause: `${match.kind} ${assignedTo ?? ""}`,
      severity: "blocker",
      line,
      title: `${name} is committed`,
      body: `${file.name} holds it on line ${line}, where anyone who can read the repository can use it. Revoke it first, since deleting the line leaves it in the history. Then read the new one from the environment or a secret store.`,
    });
  }
  return [...hits.values()];
};
