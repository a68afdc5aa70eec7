import { memoryGrowth } from "../daemon/memory.ts";
import { throughput } from "../daemon/throughput.ts";
import type { Figure } from "../figure.ts";
import { dialects } from "../scratch-stores.ts";

export async function run(): Promise<Figure[]> {
  const onPostgres = dialects().includes("postgres") ? [await throughput()] : [];
  return [...onPostgres, await memoryGrowth()];
}
