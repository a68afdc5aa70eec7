export { isOutage, StoreError } from "./errors.ts";
export { openStore, type StoreLocation, type StoreOptions } from "./open.ts";
export type { Database, Dialect, MigrationSet, Store } from "./types.ts";
