export { startModel } from "./server.ts";
export type {
  ModelError,
  ModelOptions,
  ModelRequest,
  ModelUsage,
  Script,
  StandInModel,
  Step,
} from "./types.ts";
