export { unlessAborted, withDeadline } from "./abort.ts";
export { explainError, GitHubError } from "./errors.ts";
export { findCommand } from "./mentions/command.ts";
export type { Client, Poller, PollerOptions } from "./options.ts";
export { isRepositoryPattern, matchesRepository } from "./patterns.ts";
export { createPoller } from "./poller.ts";
export { migrations } from "./store/migrations.ts";
export { repositoryName, repositoryStatus } from "./store/status.ts";
export type * from "./types.ts";
