import * as v from "valibot";

const SUFFIXES: Record<string, number> = { "": 1, k: 1e3, m: 1e6 };

/** Also in quotes, as `500_000`, `500k` or `2.5m`. Anything else stays as it is, to be refused. */
function toNumber(value: number | string): number | string {
  const match = /^(\d[\d_]*(?:\.\d+)?)\s*([km]?)$/.exec(String(value).trim().toLowerCase());
  if (!match) return value;
  const [, digits = "", suffix = ""] = match;
  return Number((Number(digits.replaceAll("_", "")) * (SUFFIXES[suffix] ?? 1)).toPrecision(15));
}

type Written<Output> = v.GenericSchema<number | string, Output>;

function numeric(rule: string, holds: (value: number) => boolean): Written<number> {
  const message = (issue: v.BaseIssue<unknown>): string => `must be ${rule}, not ${issue.received}`;
  return v.pipe(
    v.union([v.number(), v.string()], message),
    v.transform(toNumber),
    v.number(message),
    v.check(holds, message),
  );
}

export function whole(min: number, max: number): Written<number> {
  return numeric(`a whole number from ${min} to ${max}`, (n) => Number.isInteger(n) && n >= min && n <= max);
}

// Timers overflow above 2³¹ ms.
const MAX_SECONDS = 2_000_000;

export const seconds = numeric(
  `a number of seconds above 0, at most ${MAX_SECONDS}`,
  (n) => n > 0 && n <= MAX_SECONDS,
);
export const secondsOrZero = numeric(
  `a number of seconds from 0 to ${MAX_SECONDS}`,
  (n) => n >= 0 && n <= MAX_SECONDS,
);
export const count = numeric(
  "a count such as 500000, 500_000, 500k or 2.5m",
  (n) => Number.isSafeInteger(n) && n > 0,
);
export const percent = numeric("a percentage above 0, at most 100", (n) => n > 0 && n <= 100);
export const dollars = numeric("a number of dollars, such as 3 or 0.25", (n) => Number.isFinite(n) && n >= 0);

export const userId: Written<number> = v.pipe(
  v.union([v.number(), v.string()], "must be a numeric user id"),
  v.check(
    (id) => /^[1-9]\d{0,14}$/.test(String(id).trim()),
    ({ received }) =>
      `must be a numeric user id, not ${received}: a login can be renamed and taken over (\`pr-review-agent init\` looks ids up)`,
  ),
  v.transform(Number),
);

export const flag = v.boolean(({ received }) => `must be true or false, not ${received}`);

export const text: Written<string> = v.pipe(
  v.union([v.string(), v.number()], ({ received }) => `must be text, not ${received}`),
  v.transform((value) => String(value).trim()),
  v.nonEmpty("must not be empty"),
);

export function oneOf<const Options extends readonly string[]>(
  options: Options,
): v.GenericSchema<string, Options[number]> {
  const message = ({ received }: v.BaseIssue<unknown>): string =>
    `must be one of ${options.join(", ")}, not ${received}`;
  return v.pipe(
    v.string(message),
    v.metadata({ enum: options }),
    v.toLowerCase(),
    v.picklist(options, message),
  );
}

export function listOf<Item extends v.GenericSchema>(item: Item): v.ArraySchema<Item, string> {
  return v.array(item, "must be a list, such as [first, second]");
}

// What was written is never quoted: it may be the secret itself.
export const variableName = v.pipe(
  text,
  v.check(
    (name) => /^[A-Za-z_]\w*$/.test(name) && !/^(gh[a-z]|github_pat)_/.test(name),
    "must be the name of an environment variable, not its value",
  ),
);

export function url(...protocols: string[]): Written<string> {
  return v.pipe(
    text,
    v.check(
      (value) => {
        const parsed = URL.parse(value);
        return (
          parsed !== null &&
          protocols.includes(parsed.protocol.slice(0, -1)) &&
          !parsed.username &&
          !parsed.password
        );
      },
      `must be an ${protocols.join(" or ")} URL with no user name or password in it`,
    ),
    v.transform((value) => value.replace(/\/+$/, "")),
  );
}

/** `owner/name` in lower case, also from the repository's web or clone URL. */
export function repositoryName(written: string): string {
  return written
    .toLowerCase()
    .replace(/^(!?)(?:[a-z]+:\/\/[^/]+\/|git@[^:]+:|(?:www\.)?github\.com\/)([^/]+\/[^/?#]+).*$/, "$1$2")
    .replace(/(\.git)?\/?$/, "");
}

/** The first host other than github.com among repositories that are written as URLs. */
export function otherHost(repositories: readonly string[]): string | undefined {
  const hosts = repositories.flatMap(
    (written) => URL.parse(written.replace(/^git@(.+?):/, "ssh://$1/"))?.host ?? [],
  );
  return hosts.find((host) => !/^(www\.)?github\.com$/i.test(host));
}

export function repositoryPattern({ negatable }: { negatable: boolean }): Written<string> {
  const forms = negatable ? "owner/name, owner/* or !owner/name" : "owner/name or owner/*";
  return v.pipe(
    text,
    v.transform(repositoryName),
    v.check(
      (pattern) => /^[\w-]+\/(\*|(?!\.\.?$)[\w.-]+)$/.test(negatable ? pattern.replace(/^!/, "") : pattern),
      ({ received }) => `must be ${forms}, not ${received}`,
    ),
  );
}

export interface Address {
  host: string;
  port: number;
}

export const address: Written<Address> = v.pipe(
  text,
  v.rawTransform(({ dataset: { value }, addIssue, NEVER }) => {
    const [, host = "127.0.0.1", port] = /^(?:(\[[\da-f:]+\]|[\w.-]+):)?(\d{1,5})$/i.exec(value) ?? [];
    if (port !== undefined && Number(port) <= 65_535)
      return { host: host.replace(/[[\]]/g, ""), port: Number(port) };
    addIssue({ message: `must be an address and a port, such as 127.0.0.1:8377, not "${value}"` });
    return NEVER;
  }),
);
