import { readdirSync, readFileSync } from "node:fs";
import { until } from "@pr-review-agent/harness/command";

const PATIENCE_MS = 10_000;

export interface Process {
  pid: number;
  parent: number;
  name: string;
  /** Tells it from a later process with the same id. */
  startedAt: string;
}

/** Nothing for one that has ended, even if nobody has collected it yet. */
function look(pid: number): Process | undefined {
  try {
    const [, name = "", rest = ""] = /\((.*)\) (.*)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8")) ?? [];
    const fields = rest.split(" ");
    return fields[0] === "Z"
      ? undefined
      : { pid, name, parent: Number(fields[1]), startedAt: fields[19] ?? "" };
  } catch {
    return undefined;
  }
}

export function descendantsOf(pid: number): Process[] {
  const all = readdirSync("/proc").flatMap((name) => (Number(name) && look(Number(name))) || []);
  const below = (parent: number): Process[] =>
    all.filter((one) => one.parent === parent).flatMap((child) => [child, ...below(child.pid)]);
  return below(pid);
}

/** Those that outlive their daemon by more than a moment. They are ended, and named. */
export async function survivorsAmong(processes: Process[]): Promise<string[]> {
  const alive = (): Process[] => processes.filter(({ pid, startedAt }) => look(pid)?.startedAt === startedAt);
  await until("a daemon's processes to end", () => alive().length === 0, PATIENCE_MS).catch(() => {});
  return alive().map(({ pid, name }) => {
    process.kill(pid, "SIGKILL");
    return `${name} (${pid})`;
  });
}
