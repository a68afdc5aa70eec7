/** The raw lines that Prow, bors, a bot with a well-known name or the agent itself would take as a command. */
export function botCommands(markdown: string, handle = "claude"): string[] {
  const names = ["bors", "mergifyio", "dependabot", "rustbot", handle].join("|");
  const command = new RegExp(`^\\s*(?:/[a-z][a-z-]*(?:\\s|$)|bors[\\s:]|@(?:${names})(?![\\w-]))`, "iu");
  return markdown.split(/\r\n?|\n/).filter((line) => command.test(line));
}
