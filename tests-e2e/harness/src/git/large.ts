import { type GitRepo, initRepo, type RepoOptions } from "./repo.ts";

const nouns = ["order", "invoice", "account", "route", "cache", "token", "batch", "record", "price", "limit"];
const verbs = ["load", "parse", "merge", "check", "format", "send", "count", "resolve"];

/** The path of a large repository's file: 25 files a folder, 20 folders a package. */
export function sourcePath(index: number): string {
  return `packages/p${Math.floor(index / 500)}/src/m${Math.floor(index / 25) % 20}/file${index}.ts`;
}

/** Text that looks and compresses like source code. The same seed gives the same text. */
export function sourceText(seed: number, lines = 60): string {
  let state = seed + 1;
  const random = (below: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
  const noun = (): string => `${nouns[random(nouns.length)]}${random(100)}`;
  const call = (): string => `${verbs[random(verbs.length)]}_${noun()}`;
  const line = (_: unknown, index: number): string => {
    if (index % 12 === 0) return `export function ${call()}_${seed}(${noun()}: number): number {\n`;
    if (index % 12 === 9) return `  return ${noun()} + ${random(10_000)};\n`;
    if (index % 12 === 10) return "}\n";
    if (index % 12 === 11) return "\n";
    return `  const ${noun()} = ${call()}(${noun()}, ${random(10_000)});\n`;
  };
  return Array.from({ length: lines }, line).join("");
}

/** A repository, bare by default, whose one commit has `sourceText(i, lines)` at each `sourcePath(i)`. */
export function largeRepo(
  path: string,
  { files, lines, ...options }: RepoOptions & { files: number; lines?: number },
): Promise<GitRepo> {
  const entries = Array.from({ length: files }, (_, i) => [sourcePath(i), sourceText(i, lines)] as const);
  return initRepo(path, new Map(entries), { bare: true, ...options });
}
