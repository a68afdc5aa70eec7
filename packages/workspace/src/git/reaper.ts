import { spawn } from "node:child_process";
import type { Socket } from "node:net";

export interface Reaper {
  watch(group: number): void;
  forget(group: number): void;
  close(): void;
}

// Each line is the list of groups that are running. The input ends when this process does, however it does.
const SCRIPT =
  'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

/** Each git leads its own process group, so without this it would outlive a process that got SIGKILL. */
export function startReaper(): Reaper {
  const groups = new Set<number>();
  const child = spawn("/bin/sh", ["-c", SCRIPT], {
    env: {},
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Should it die, the slot's lock still keeps the next process away from a git that is left over.
  child.on("error", () => {});
  child.stdin.on("error", () => {});
  child.unref();
  (child.stdin as Socket).unref();
  const report = (): void => void child.stdin.write(`${[...groups].join(" ")}\n`);
  return {
    watch(group) {
      groups.add(group);
      report();
    },
    forget(group) {
      groups.delete(group);
      report();
    },
    close: () => void child.stdin.end(),
  };
}
