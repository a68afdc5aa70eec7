import { explainError, GitHubError } from "@pr-review-agent/poller";
import type { Octokit } from "octokit";
import * as v from "valibot";
import { readReply } from "./reply.ts";
import type { PullAddress, PullDetails } from "./types.ts";

const PullReply = v.object({
  state: v.picklist(["open", "closed"]),
  title: v.string(),
  body: v.nullish(v.string(), ""),
  commits: v.number(),
  head: v.object({ sha: v.pipe(v.string(), v.regex(/^[0-9a-f]{40}([0-9a-f]{24})?$/)) }),
  base: v.object({
    ref: v.string(),
    repo: v.object({
      id: v.number(),
      full_name: v.pipe(v.string(), v.regex(/^[\w-]+\/[\w.-]+$/)),
    }),
  }),
});

export async function readPull(
  client: Octokit,
  pull: PullAddress,
  signal?: AbortSignal,
): Promise<PullDetails> {
  const { number, repoId } = pull;
  const subject = `${pull.repo}#${number}`;

  async function read(route: string, parameters: object): Promise<PullDetails> {
    const reply = await client
      .request(route, { ...parameters, number, request: { signal } })
      .catch((error) => {
        signal?.throwIfAborted();
        throw explainError(error, subject);
      });
    const { head, base, ...rest } = readReply(PullReply, reply.data, subject);
    return {
      repoId: base.repo.id,
      repo: base.repo.full_name,
      number,
      ...rest,
      headSha: head.sha,
      baseRef: base.ref,
    };
  }

  const [owner, repo] = pull.repo.split("/");
  try {
    const named = await read("GET /repos/{owner}/{repo}/pulls/{number}", { owner, repo });
    if (repoId === undefined || named.repoId === repoId) return named;
  } catch (error) {
    if (repoId === undefined || !(error instanceof GitHubError && error.kind === "not_found")) throw error;
  }
  // Another repository may have taken the name, which ends the redirect.
  return read("GET /repositories/{repoId}/pulls/{number}", { repoId });
}
