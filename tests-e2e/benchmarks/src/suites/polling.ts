import { timeToEyes } from "../daemon/eyes.ts";
import { idleRepositories } from "../daemon/idle.ts";
import type { Figure } from "../figure.ts";

export async function run(): Promise<Figure[]> {
  console.error(
    "This takes about eight minutes: two passes over 500 repositories at the daemon's own pace.\n",
  );
  return [...(await idleRepositories()), await timeToEyes()];
}
