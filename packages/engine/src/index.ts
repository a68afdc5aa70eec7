export type { ChangedFile, Checkout, Hunk } from "./checkout.ts";
export { runChecks } from "./checks/index.ts";
export { type ClaudeProbe, probeClaude } from "./claude/index.ts";
export { apiRoot } from "./endpoint.ts";
export { createEngine } from "./engine.ts";
export { EngineOptionsError } from "./errors.ts";
export { numberedDiff } from "./prompt/diff.ts";
export { reviewGuidance } from "./prompt/system.ts";
export type * from "./types.ts";
