import { readdir, readlink } from "node:fs/promises";
import { needs } from "@pr-review-agent/harness/support";
import { describe } from "vitest";

/** Declares a suite once for each model engine. It is given the config's `engine` section. */
export function describeEngines(suite) {
  const binary = needs("claude");
  describe("with the api engine", () => suite({ kind: "api" }));
  describe.runIf(binary)("with the claude engine", { timeout: 360_000 }, () =>
    suite({ kind: "claude", binary }),
  );
}

/** The processes whose working folder is under this one. Without `/proc` it finds none. */
export async function processesIn(folder) {
  const ids = (await readdir("/proc").catch(() => [])).filter((name) => /^\d+$/.test(name));
  const folders = await Promise.all(ids.map((id) => readlink(`/proc/${id}/cwd`).catch(() => "")));
  return ids.filter((_, index) => folders[index].startsWith(`${folder}/`));
}
