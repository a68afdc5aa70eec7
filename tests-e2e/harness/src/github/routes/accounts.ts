import { found, Refusal } from "../api/errors.ts";
import { type Call, type Routes, signedIn } from "../api/route.ts";
import { profileJson } from "../shapes/user.ts";
import type { User } from "../world/accounts.ts";

/** The user behind a personal token. An installation has none. */
export function personOf(call: Call): User {
  const { user, installation } = signedIn(call);
  if (installation) throw new Refusal(403, "Resource not accessible by integration");
  return user;
}

export const accountRoutes: Routes = {
  "GET /user": (call) => ({ json: profileJson(call.world, personOf(call)) }),

  "GET /user/{account_id}": ({ world, params }) => ({
    json: profileJson(world, found(world.accounts.users.find(({ id }) => id === Number(params.account_id)))),
  }),

  "GET /users/{username}": ({ world, params: { username = "" } }) => ({
    json: profileJson(world, found(world.accounts.find(username))),
  }),

  "GET /rate_limit": ({ limiter, caller }) => {
    if (!limiter) throw new Refusal(404, "Rate limiting is not enabled.");
    const core = limiter.status(caller, "core");
    const search = { limit: 30, used: 0, remaining: 30, reset: core.reset };
    return { json: { rate: core, resources: { core, search, graphql: limiter.status(caller, "graphql") } } };
  },
};
