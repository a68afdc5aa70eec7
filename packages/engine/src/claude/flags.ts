import type { Job } from "../runner.ts";

// Without these, a checkout's hooks and servers run, its CLAUDE.md is obeyed, and tools reach outside it.
const isolation: [flag: string, value?: string][] = [
  ["--tools", "Read,Grep,Glob"],
  ["--restricted"],
  ["--safe-mode"],
  ["--setting-sources", ""],
  ["--strict-mcp-config"],
  ["--disable-slash-commands"],
  ["--permission-mode", "dontAsk"],
  ["--permission-prompts", "none"],
  ["--no-session-persistence"],
];

/** The isolation flags that this `--help` text doesn't define. A mention in another flag's description isn't enough. */
export function missingFlags(help: string[]): string[] {
  const defined = help.map((line) => /^ {2}(?:-\w, )?(--[\w-]+)/.exec(line)?.[1]);
  return isolation.map(([flag]) => flag).filter((flag) => !defined.includes(flag));
}

export function runFlags({ schema, maxTurns }: Job, systemPromptFile: string, model?: string): string[] {
  return [
    ...["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"],
    ...["--json-schema", JSON.stringify(schema), "--max-turns", String(maxTurns)],
    // A command line is public, and too short for some prompts.
    ...["--system-prompt-file", systemPromptFile],
    // One read past the size limit could leave no room for the wrap-up.
    ...["--disallowedTools", "Read(allow_large:true)"],
    ...(model ? [`--model=${model}`] : []),
    ...(isolation.flat() as string[]),
  ];
}
