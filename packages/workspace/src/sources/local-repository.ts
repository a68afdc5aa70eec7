import { realpath, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { withFolder } from "../cache/files.ts";
import type { Lender } from "../cache/mirror.ts";
import { isKind, WorkspaceError } from "../errors.ts";
import { type Git, text, withEnv } from "../git/run.ts";
import { isSha } from "./origin.ts";

/** A repository of the user's. Only commands that read names may run in it, since its config applies to them. */
export interface UserRepository extends Lender {
  git: Git;
  gitDir: string;
  /** Missing in a bare repository. */
  workTree: string | undefined;
}

const DEFAULT_BASES = [
  "refs/heads/main",
  "refs/heads/master",
  "refs/remotes/origin/main",
  "refs/remotes/origin/master",
];

async function discover(git: Git, path: string): Promise<UserRepository> {
  const facts = [
    "--git-dir",
    "--git-common-dir",
    "--show-object-format",
    "--is-inside-work-tree",
    "--show-cdup",
  ];
  try {
    const lines = await text(git(["-C", path, "rev-parse", "--path-format=absolute", ...facts]));
    const [gitDir = "", commonDir = "", objectFormat = "", inside, up = ""] = lines.split("\n");
    return {
      git: withEnv(git, { GIT_DIR: gitDir }),
      gitDir,
      commonDir,
      objectFormat,
      workTree: inside === "true" ? resolve(await realpath(path), up) : undefined,
    };
  } catch (error) {
    if (!isKind(error, "git_failed")) throw error;
    const sentence = /not a git repository|cannot change to/.test(error.message)
      ? `${path} isn't in a git repository; give the path of one.`
      : `The repository at ${path} can't be read: ${error.message}`;
    throw new WorkspaceError("no_repository", sentence);
  }
}

export function withUserRepository<T>(
  git: Git,
  scratch: string,
  path: string,
  work: (repository: UserRepository) => Promise<T>,
): Promise<T> {
  return withFolder(scratch, async (dir) => {
    // The owner doesn't matter, as nothing that the config names is run. Older gits take this from a file only.
    const config = join(dir, "config");
    await writeFile(config, "[safe]\ndirectory = *\n");
    // A partial clone would fetch what it lacks, with its own settings.
    const offline = withEnv(git, {
      GIT_CONFIG_GLOBAL: config,
      GIT_ALLOW_PROTOCOL: "none",
      GIT_NO_LAZY_FETCH: "1",
    });
    return work(await discover(offline, resolve(path)));
  });
}

export async function findCommit({ git }: UserRepository, revision: string): Promise<string | undefined> {
  if (revision.includes("\0")) return undefined;
  const verify = (name: string): Promise<string> =>
    text(git(["rev-parse", "--verify", "--quiet", "--end-of-options", name], { accept: [1, 128] }));
  // In two steps, since a suffix would become part of a search such as ":/fix".
  const object = await verify(revision);
  return (isSha(object) && (await verify(`${object}^{commit}`))) || undefined;
}

export async function findDefaultBase(repository: UserRepository): Promise<string | undefined> {
  const remoteHead = await text(
    repository.git(["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"], { accept: [1, 128] }),
  );
  for (const ref of [remoteHead, ...DEFAULT_BASES].filter(Boolean)) {
    // The short name, unless a tag would shadow it.
    const name = await text(repository.git(["for-each-ref", "--format=%(refname) %(refname:short)", ref]));
    if (name.startsWith(`${ref} `)) return name.slice(ref.length + 1);
  }
  return undefined;
}
