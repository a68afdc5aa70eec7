import type { RecordedRequest } from "./exchange.ts";

/** A request matches if it meets every condition that is given. */
export interface Match {
  kind?: RecordedRequest["kind"];
  method?: string;
  /** A string matches the end of the path. */
  path?: string | RegExp;
  route?: string;
  query?: Record<string, string>;
  when?: (request: RecordedRequest) => boolean;
  /** How many matching requests are let through first. */
  skip?: number;
  /** How often it applies: once by default; `Infinity` until it is removed. */
  times?: number;
}

export interface Rule {
  /** How often it has applied. */
  hits: number;
  /** Resolves when it first applies. */
  hit: Promise<RecordedRequest>;
  remove(): void;
}

export function matches(request: RecordedRequest, match: Match): boolean {
  const { kind, method, path = "", route, query = {}, when } = match;
  return (
    (!kind || kind === request.kind) &&
    (!method || method.toUpperCase() === request.method) &&
    (!route || route === request.route) &&
    (typeof path === "string" ? request.path.endsWith(path) : request.path.search(path) >= 0) &&
    Object.entries(query).every(([name, value]) => request.query[name] === value) &&
    (when?.(request) ?? true)
  );
}

export class Rules<Action> {
  readonly #claims = new Map<Rule, (request: RecordedRequest) => Action | undefined>();

  add(match: Match, action: Action): Rule {
    let { skip = 0, times = 1 } = match;
    let announce: (request: RecordedRequest) => void;
    const rule: Rule = {
      hits: 0,
      hit: new Promise((resolve) => {
        announce = resolve;
      }),
      remove: () => void this.#claims.delete(rule),
    };
    this.#claims.set(rule, (request) => {
      if (rule.hits >= times || !matches(request, match) || skip-- > 0) return undefined;
      if (++rule.hits >= times) rule.remove();
      announce(request);
      return action;
    });
    return rule;
  }

  /** The actions that apply, oldest rule first. A rule is used up only when it is reached. */
  *take(request: RecordedRequest): Generator<Action, undefined> {
    for (const claim of [...this.#claims.values()]) {
      const action = claim(request);
      if (action) yield action;
    }
  }

  clear(): void {
    this.#claims.clear();
  }
}
