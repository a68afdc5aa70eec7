import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Running } from "@pr-review-agent/harness/command";

interface Usage {
  /** Resident now. */
  mb: number;
  /** Since it started, on all its threads. Linux gives whole seconds. */
  cpuSeconds: number;
}

/** As the system sees it, so the daemon needs no flag and is never made to collect its garbage. */
export async function usageOf({ child }: Running): Promise<Usage> {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=,time=", "-p", `${child.pid}`]);
  const [kib = "", time = ""] = stdout.trim().split(/\s+/);
  return {
    mb: (Number(kib) * 1024) / 1e6,
    cpuSeconds: time.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0),
  };
}
