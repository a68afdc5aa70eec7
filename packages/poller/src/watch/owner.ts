import { isKind } from "../errors.ts";
import { type Api, type ListRequest, readPage } from "../github/api.ts";
import { Repository } from "../github/schemas.ts";
import type { ListedPage, Listing } from "./types.ts";

const ORGANISATION = "GET /orgs/{owner}/repos";
const PAGE_SIZE = 100;

export interface Found {
  routes: Listing["routes"];
  /** Those on the pages that changed. */
  repositories: Repository[];
}

async function readRoute(
  api: Api,
  owner: string,
  request: Omit<ListRequest<Repository>, "schema">,
  before: Listing | undefined,
): Promise<Found> {
  const earlier = before?.routes[request.route] ?? [];
  const pages: ListedPage[] = [];
  const repositories: Repository[] = [];
  for (let more = true; more; ) {
    const known = earlier[pages.length];
    const paging = { per_page: PAGE_SIZE, page: pages.length + 1 };
    const page = await readPage(api, { ...request, schema: Repository }, paging, known?.etag);
    const own = page.entries.filter((repo) => repo.owner.login.toLowerCase() === owner && !repo.archived);
    // A full page can stay the same while a new one appears behind it.
    const fresh = {
      etag: page.etag,
      ids: own.map(({ id }) => id),
      full: page.hasNext || page.entries.length === PAGE_SIZE,
    };
    const listed = page.unchanged && known ? known : fresh;
    pages.push(listed);
    repositories.push(...own);
    more = listed.full === true;
  }
  return { routes: { [request.route]: pages }, repositories };
}

/** An owner's repositories that the client can see, but for archived ones. An unchanged page is free. */
export async function listOwner(
  api: Api,
  owner: string,
  isApp: boolean,
  before: Listing | undefined,
): Promise<Found> {
  const read = (route: string, parameters: object, field?: string): Promise<Found> =>
    readRoute(api, owner, { route, parameters, field }, before);
  if (isApp) return read("GET /installation/repositories", {}, "repositories");

  if (!before || ORGANISATION in before.routes) {
    try {
      return await read(ORGANISATION, { owner, sort: "full_name" });
    } catch (error) {
      if (!isKind(error, "not_found")) throw error;
    }
  }
  // A user's own list holds public repositories only. The private ones are in the token's, which an anonymous client lacks.
  const open = await read("GET /users/{owner}/repos", { owner, sort: "full_name" });
  const closed = await read("GET /user/repos", {
    visibility: "private",
    affiliation: "owner,collaborator",
  }).catch((error: unknown) => {
    if (!isKind(error, "credentials")) throw error;
    return { routes: {}, repositories: [] };
  });
  return {
    routes: { ...open.routes, ...closed.routes },
    repositories: [...open.repositories, ...closed.repositories],
  };
}
