import { setTimeout } from "node:timers/promises";

type Absent = undefined | null | false;

/** Resolves to the first truthy thing that `look` finds. */
export async function until<Found>(
  what: string,
  look: () => Found | Absent | Promise<Found | Absent>,
  patienceMs = 60_000,
): Promise<Found> {
  const deadline = performance.now() + patienceMs;
  while (performance.now() < deadline) {
    const found = await look();
    if (found) return found;
    await setTimeout(20);
  }
  throw new Error(`Waited ${patienceMs / 1000} s in vain for ${what}.`);
}
