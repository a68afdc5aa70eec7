import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runScript, scratchDir } from "@pr-review-agent/harness/support";
import { expect } from "vitest";
import { eventually } from "./programs.ts";

/** A workspace in a process of its own. */
export async function hold(cacheDir, env, requests) {
  const report = join(await scratchDir(), "report");
  const running = runScript(
    new URL("./holder.ts", import.meta.url),
    [JSON.stringify({ cacheDir, requests, report })],
    env,
  );
  const ended = running.catch((error) => error);
  const lastTree = () => {
    const path = readFileSync(report, "utf8");
    expect(path).not.toBe("");
    return path;
  };
  return {
    child: running.child,
    ended,
    lastTree: () => eventually(lastTree),
    async kill() {
      running.child.kill("SIGKILL");
      await ended;
    },
  };
}
