export { type ClaudeProbe, probeClaude } from "./probe.ts";
export { createClaudeRunner } from "./runner.ts";
