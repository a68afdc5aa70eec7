import { readdirSync, readFileSync } from "node:fs";

export const onLinux = process.platform === "linux";

export function procFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

function statusOf(pid) {
  const [state, parent] = procFile(pid, "stat").split(") ").at(-1).split(" ");
  return { alive: state !== "" && state !== "Z", parent: Number(parent) };
}

export function descendants(root = process.pid) {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  const parents = new Map(pids.map((pid) => [pid, statusOf(pid).parent]));
  const below = (parent) =>
    pids.filter((pid) => parents.get(pid) === parent).flatMap((pid) => [pid, ...below(pid)]);
  return below(root);
}

export function survivors(pids) {
  return pids.filter((pid) => statusOf(pid).alive);
}
