import { diskFull, WorkspaceError, type WorkspaceErrorKind } from "../errors.ts";
import type { Ending } from "./process.ts";

type Rule = [pattern: RegExp, kind: WorkspaceErrorKind, sentence: string, retryable?: true];

export const UNSAFE_CONTENT =
  "This change holds something that is unsafe to check out, such as a path named `.git` or `..`; remove it from every commit";

/** read-tree doesn't say why it is unable to write. */
const DISK_FULL =
  /^(?!remote:).*(No space left on device|Disk quota exceeded|Out of diskspace)$|^(error|fatal): unable to write (file |new index)/m;
const NOT_FETCHED = "The repository could not be fetched";

/** A fetch that fails with one of these has met damage in the mirror, which no retry would mend. */
const DAMAGE = [
  "not a git repository",
  "bad (object|config)",
  "(is|may be) corrupt",
  "packed-refs",
  "cannot lock ref",
  "(unresolved|base of) delta|delta base",
  "cannot read existing object",
  "does not point to a valid object",
  "did not (receive expected object|send all necessary objects)",
  "inflate: ",
  "(packfile|index file) /",
];

const ANY_COMMAND: Rule[] = [
  [/^error: invalid path |^fatal: fsck error in pack/m, "unsafe_content", UNSAFE_CONTENT],
  [
    /: (File name too long|Illegal byte sequence|exceeded maximum allowed tree depth)$/m,
    "unwritable_name",
    "This change has a file name that the file system can't hold; rename it",
  ],
];

const NO_SUCH_REF = "The remote repository has no such ref or commit";

const FETCH: Rule[] = [
  // What is only seconds old may not have reached every server yet.
  [/couldn't find remote ref refs\/pull\/|not our ref|unadvertised object/, "unknown_ref", NO_SUCH_REF, true],
  [/couldn't find remote ref/, "unknown_ref", NO_SUCH_REF],
  [
    /returned error: 403/,
    "access_denied",
    "The server refuses access, for good or because of a rate limit",
    true,
  ],
  [
    /could not read (Username|Password)|Authentication failed|repository '.*' not found|returned error: 401/,
    "access_denied",
    "The repository doesn't exist or is private; check its URL, and that a token which can read it is given",
  ],
  [
    /unable to access .*(certificate|CAfile)/i,
    "network",
    "The server's certificate isn't trusted; for a private CA, set GIT_SSL_CAINFO",
  ],
  // Before the rule for damage, which a reply that was cut short can look like. curl's 23 is our side's failure.
  [/unable to access 'https|RPC failed; (?!curl 23 )|remote error:/, "network", NOT_FETCHED],
  [new RegExp(`^(fatal|error): .*(${DAMAGE.join("|")})`, "m"), "git_failed", "git fetch failed"],
  [/^/, "network", NOT_FETCHED],
];

function gist(stderr: string): string {
  const lines = stderr.split("\n").filter((line) => line.trim());
  const line = lines.find((candidate) => /^(fatal|error):/.test(candidate)) ?? lines.at(-1) ?? "no message";
  // A proxy's URL can hold a password.
  return line
    .replace(/\/\/[^/\s]*@/g, "//")
    .replace(/\p{Cc}/gu, " ")
    .slice(0, 300);
}

/** The one place where git's failures get their kind. */
export function failureOf(command: string, { code, stderr, error }: Ending): WorkspaceError {
  if (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const sentence = missing
      ? "git isn't on PATH; install git 2.32 or newer."
      : `git could not be started (${error}).`;
    return new WorkspaceError("git_unavailable", sentence, { retryable: !missing });
  }
  if (code === null) return new WorkspaceError("interrupted", `git ${command} was killed from outside.`);
  if (DISK_FULL.test(stderr)) return diskFull();
  const rules = command === "fetch" ? [...ANY_COMMAND, ...FETCH] : ANY_COMMAND;
  const [, kind = "git_failed", sentence = `git ${command} failed`, retryable] =
    rules.find(([rule]) => rule.test(stderr)) ?? [];
  return new WorkspaceError(kind, `${sentence} (${gist(stderr)}).`, { retryable });
}

/** git ended well, but its output shows that the mirror is damaged. */
export function missingObject(): WorkspaceError {
  return new WorkspaceError("git_failed", "git finds an object missing.");
}
