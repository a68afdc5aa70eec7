import type { User } from "../world/accounts.ts";
import type { World } from "../world/world.ts";

export function timeJson(time: number | undefined): string | null {
  return time === undefined ? null : new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}

/** GitHub's many `NAME_url` fields, from the paths that follow `url`. */
export function urlsJson(url: string, paths: Record<string, string>): object {
  const fields: Record<string, string> = { url };
  for (const name in paths) fields[`${name}_url`] = `${url}/${paths[name]}`;
  return fields;
}

const paths = {
  events: "events{/privacy}",
  followers: "followers",
  following: "following{/other_user}",
  gists: "gists{/gist_id}",
  organizations: "orgs",
  received_events: "received_events",
  repos: "repos",
  starred: "starred{/owner}{/repo}",
  subscriptions: "subscriptions",
};

export function userJson(world: World, user: User | null): object | null {
  if (!user) return null;
  const login = encodeURIComponent(user.login);
  return {
    login: user.login,
    id: user.id,
    node_id: `U_${user.id}`,
    type: user.type,
    site_admin: false,
    gravatar_id: "",
    avatar_url: `${world.gitUrl}/avatars/u/${user.id}`,
    html_url: `${world.gitUrl}/${login}`,
    ...urlsJson(`${world.apiUrl}/users/${login}`, paths),
  };
}

export function profileJson(world: World, user: User): object {
  return {
    ...userJson(world, user),
    user_view_type: "public",
    name: null,
    company: null,
    blog: "",
    location: null,
    email: null,
    hireable: null,
    bio: null,
    public_repos: [...world.repos.values()].filter((repo) => repo.owner === user && !repo.private).length,
    public_gists: 0,
    followers: 0,
    following: 0,
    created_at: timeJson(0),
    updated_at: timeJson(0),
  };
}
