import { GitHubError } from "../errors.ts";
import type { Page } from "../github/api.ts";
import { readRepository } from "../github/lookups.ts";
import type { PullEntry } from "../github/schemas.ts";
import type { Poll } from "./context.ts";

function assertSameRepository({ repo }: Poll, id: number): void {
  if (id === repo.id) return;
  throw new GitHubError(
    "not_found",
    `The name ${repo.name} now belongs to another repository; list this one under its new name.`,
  );
}

export function assertOwnPulls(poll: Poll, pulls: readonly PullEntry[]): void {
  for (const { repository } of pulls) assertSameRepository(poll, repository.id);
}

/** Lists are asked for by name, so the reply must show that the name still means this repository. True after a change. */
export async function followIdentity(poll: Poll, page: Page<PullEntry>): Promise<boolean> {
  const { repo, options, listedAs } = poll;
  const redirected =
    page.url !== "" && !page.url.toLowerCase().includes(`/repos/${repo.name.toLowerCase()}/`);
  if (page.unchanged && !redirected) return false;

  const present = page.entries[0]?.repository ?? (await readRepository(poll.api, repo.name));
  assertSameRepository(poll, present.id);
  if (present.full_name === repo.name && present.private === repo.private) return false;
  if (present.full_name !== repo.name)
    options.log?.info({ from: repo.name, to: present.full_name }, "a repository was renamed");
  poll.repo = { id: repo.id, name: present.full_name, private: present.private };
  poll.rules = options.rules(present.full_name, listedAs);
  return true;
}
