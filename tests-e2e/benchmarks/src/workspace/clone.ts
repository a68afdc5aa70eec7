import { runGit } from "@pr-review-agent/harness/git";
import type { GitHub, Pull } from "@pr-review-agent/harness/github";
import { milliseconds } from "../figure.ts";

/** What a CI job does first. Give each a new folder: ext4 is slow to make files where many have just been deleted. */
export function shallowCloneTime({ env }: GitHub, pull: Pull, folder: string): Promise<number> {
  const clone = ["clone", "--quiet", "--depth=1", "--branch", pull.headRef, pull.repo.cloneUrl, folder];
  return milliseconds(() => runGit("/", clone, { env }));
}
