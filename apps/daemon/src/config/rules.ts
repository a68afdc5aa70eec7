import { checkBudget } from "@pr-review-agent/governor";
import type { WrittenConfig } from "./schema.ts";
import { budgetSettings } from "./settings.ts";
import { otherHost } from "./values.ts";

/** A mistake that only shows between settings. */
export interface Conflict {
  setting: string;
  message: string;
}

type Rule = [setting: string, broken: boolean, complaint: string];

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(host);
}

function broken(rules: Rule[]): Conflict[] {
  return rules.flatMap(([setting, isBroken, complaint]) =>
    isBroken ? { setting, message: `${setting} ${complaint}.` } : [],
  );
}

export function conflicts(config: WrittenConfig): Conflict[] {
  const { github, poll, engine, store, server } = config;
  const halfAnApp = (github.app.id === undefined) !== (github.app.private_key_path === undefined);
  const exposed = server.listen !== undefined && !isLoopback(server.listen.host);
  return [
    ...broken([
      ["github.app", halfAnApp, "needs both id and private_key_path"],
      [
        "poll.min_seconds",
        poll.min_seconds > poll.max_seconds,
        `is above poll.max_seconds (${poll.max_seconds})`,
      ],
      [
        "engine.model",
        engine.kind === "api" && !engine.model,
        "is required for the api engine; give the model's id",
      ],
      [
        "engine.provider",
        engine.kind === "claude" && engine.provider !== "anthropic",
        "must be anthropic for the claude engine",
      ],
      ["store.url_env", Boolean(store.url_env && store.path), "and store.path are both set; keep one"],
      [
        "server.listen",
        exposed && !server.token_env,
        "is not on loopback, so the page needs server.token_env",
      ],
    ]),
    ...checkBudget(budgetSettings(config)),
  ];
}

/** A repository's host is dropped when it is read, so without this its token would be sent to github.com. */
export function unnamedHost(asWritten: unknown): Conflict[] {
  const { repos = [], api_url } =
    (asWritten as { github?: { repos?: string[]; api_url?: string } }).github ?? {};
  const host = api_url ? undefined : otherHost(repos);
  return broken([
    [
      "github.repos",
      host !== undefined,
      `has a repository on ${host}; set github.api_url to that host's API`,
    ],
  ]);
}

/** What a daemon can't do without, though a one-off review can. */
export function gaps({ github, triggers, overrides, engine }: WrittenConfig): Conflict[] {
  const rules = [triggers, ...Object.values(overrides).map((override) => override.triggers)];
  const someoneAllowed = rules.some(({ allowlist, allow_writers }) => allowlist?.length || allow_writers);
  return broken([
    [
      "github.repos",
      github.repos.every((repo) => repo.startsWith("!")),
      "is required; list a repository as owner/name",
    ],
    [
      "triggers.allowlist",
      !someoneAllowed,
      "allows nobody; list numeric user ids, or set triggers.allow_writers",
    ],
    ["engine.kind", !engine.kind, "is required; choose claude, api or checks"],
  ]);
}
