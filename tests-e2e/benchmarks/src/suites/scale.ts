import { memoryGrowth } from "../daemon/memory.ts";
import { throughput } from "../daemon/throughput.ts";
import type { Figure } from "../figure.ts";
import { onPostgres } from "../scratch-stores.ts";

export async function run(): Promise<Figure[]> {
  return [...(await onPostgres(async () => [await throughput()])), await memoryGrowth()];
}
