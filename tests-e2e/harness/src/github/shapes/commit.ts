import type { Repo } from "../world/repo.ts";

/** Only the sha is real. */
export function commitJson({ world, fullName }: Repo, sha: string): object {
  const url = `${world.apiUrl}/repos/${fullName}/commits/${sha}`;
  const people = { author: null, committer: null };
  return {
    sha,
    url,
    node_id: `C_${sha}`,
    html_url: `${world.gitUrl}/${fullName}/commit/${sha}`,
    comments_url: `${url}/comments`,
    commit: { url, ...people, message: "", comment_count: 0, tree: { sha, url } },
    ...people,
    parents: [],
  };
}
