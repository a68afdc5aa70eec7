export { LeaseLostError } from "./hold.ts";
export type * from "./items.ts";
export { createQueue } from "./queue.ts";
export { migrations } from "./schema.ts";
export type * from "./types.ts";
