import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { WorkspaceError } from "../errors.ts";
import { type Git, text } from "../git/run.ts";
import type { CheckoutRequest } from "../types.ts";
import { findCommit, findDefaultBase, type UserRepository } from "./local-repository.ts";
import type { Origin, Tips } from "./origin.ts";

async function commitOf(repository: UserRepository, revision: string): Promise<string> {
  const sha = await findCommit(repository, revision);
  if (sha) return sha;
  const where = repository.workTree ?? repository.gitDir;
  const sentence =
    revision === "HEAD"
      ? `The current branch of ${where} has no commits yet; commit first, or name another head.`
      : `There is no branch, tag or commit ${JSON.stringify(revision)} in ${where}; check the name, or fetch it first.`;
  throw new WorkspaceError("unknown_ref", sentence);
}

async function baseOf(repository: UserRepository, ref: string | undefined): Promise<string> {
  const name = ref ?? (await findDefaultBase(repository));
  if (name !== undefined) return commitOf(repository, name);
  throw new WorkspaceError(
    "unknown_ref",
    "The repository has no origin/HEAD, main or master; name the base to compare with.",
  );
}

/** A cut anywhere above the merge bases could hide a later one. */
async function checkShallow(git: Git, commonDir: string, tips: Tips, mergeBases: string[]): Promise<void> {
  const cuts = new Set(
    (await readFile(join(commonDir, "shallow"), "utf8").catch(() => "")).split("\n").filter(Boolean),
  );
  if (cuts.size === 0) return;
  const above = await text(
    git(["rev-list", tips.headSha, tips.baseSha, ...mergeBases.map((sha) => `^${sha}`)]),
  );
  if (!above.split("\n").some((sha) => cuts.has(sha))) return;
  throw new WorkspaceError(
    "incomplete_clone",
    "This clone is too shallow to find where the branches parted; run `git fetch --unshallow`, or clone with the whole history.",
  );
}

export async function localOrigin(
  repository: UserRepository,
  { head, base }: CheckoutRequest,
): Promise<Origin> {
  const { commonDir, objectFormat } = repository;
  const headSha =
    (head.sha && (await findCommit(repository, head.sha))) || (await commitOf(repository, head.ref));
  const baseSha = await baseOf(repository, base?.ref);
  return {
    key: `local ${objectFormat} ${commonDir}`,
    lender: { commonDir, objectFormat },
    tips: async () => ({ headSha, baseSha }),
    fetchCommit: async () => {},
    // The objects are the lender's, and no ref of ours stops its gc.
    keepHead: async () => {},
    checkHistory: (git, tips, mergeBases) => checkShallow(git, commonDir, tips, mergeBases),
  };
}

export function lacksObjects(cause: WorkspaceError): WorkspaceError {
  const cure = "if it is a partial clone, clone it without --filter, and otherwise check it with `git fsck`";
  const sentence = `This change can't be read from the repository: ${cause.message.replace(/\.$/, "")}; ${cure}.`;
  return new WorkspaceError("incomplete_clone", sentence, { cause });
}
