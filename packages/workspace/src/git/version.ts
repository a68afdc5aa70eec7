import { WorkspaceError } from "../errors.ts";
import { type Git, text } from "./run.ts";

interface GitVersion {
  name: string;
  /** `merge-tree --write-tree` came with 2.38. */
  canMerge: boolean;
}

export async function readVersion(git: Git): Promise<GitVersion> {
  const [name = "unknown", major, minor] = /(\d+)\.(\d+)\S*/.exec(await text(git(["version"]))) ?? [];
  const reaches = (wanted: number): boolean =>
    Number(major) > 2 || (major === "2" && Number(minor) >= wanted);
  if (!reaches(32))
    throw new WorkspaceError("git_unavailable", `git ${name} is too old; install 2.32 or newer.`);
  return { name, canMerge: reaches(38) };
}
