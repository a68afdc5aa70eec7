export { type Cap, TooLargeError } from "./caps.ts";
export { WorkspaceError, type WorkspaceErrorKind } from "./errors.ts";
export type * from "./types.ts";
export { openWorkspace } from "./workspace.ts";
