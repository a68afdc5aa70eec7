import { randomUUID } from "node:crypto";
import { digest } from "../cache/files.ts";
import { RUN_REFS, readNewRef, writeRef } from "../cache/refs.ts";
import { isKind, WorkspaceError } from "../errors.ts";
import { type Git, type RunOptions, text } from "../git/run.ts";
import type { CheckoutRequest, RemoteSource } from "../types.ts";
import type { Origin, Tips } from "./origin.ts";

const FETCH = [
  "fetch",
  "--quiet",
  "--no-tags",
  "--no-recurse-submodules",
  "--no-auto-maintenance",
  "--no-write-fetch-head",
];

const CREDENTIAL_HELPER = `!f() { [ "$1" != get ] || printf 'username=x-access-token\\npassword=%s\\n' "$WORKSPACE_TOKEN"; }; f`;

function parseUrl({ url }: RemoteSource): URL {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.protocol === "https:" && !parsed.username && !parsed.password) return parsed;
  // Not quoted, since it may hold a password.
  throw new WorkspaceError(
    "invalid_request",
    "A repository's URL must start with https:// and hold no credentials.",
  );
}

export function remoteKey(source: RemoteSource): string {
  const { host, pathname } = parseUrl(source);
  return source.id === undefined ? host + pathname.replace(/(\.git)?\/*$/, "") : `${host} ${source.id}`;
}

function changeRefs(change: string | number): string {
  return `refs/changes/${digest(String(change))}`;
}

/** A helper scoped to the host is asked again after a redirect; a header would be sent along. */
function credentials(url: URL, token = ""): RunOptions {
  const password = token.trim();
  if (!password) return {};
  if (/\p{Cc}/u.test(password)) throw new WorkspaceError("invalid_request", "The token must be one line.");
  return {
    config: { [`credential.${url.origin}.helper`]: CREDENTIAL_HELPER },
    env: { WORKSPACE_TOKEN: password },
  };
}

function fullName(ref: string): string {
  if (/^$|[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|(^|\/)\.|\.lock(\/|$)|^\/|[/.]$/u.test(ref)) {
    throw new WorkspaceError(
      "unknown_ref",
      `${JSON.stringify(ref)} isn't a valid name for a branch or a ref.`,
    );
  }
  return ref === "HEAD" || ref.startsWith("refs/") ? ref : `refs/heads/${ref}`;
}

export function remoteOrigin(source: RemoteSource, { head, base, change }: CheckoutRequest): Origin {
  const url = parseUrl(source);
  const access = credentials(url, source.token);
  const headRef = fullName(head.ref);
  const baseRef = fullName(base?.ref ?? "HEAD");

  /** Into refs of this fetch's own, so that any number can run at once. Returns their folder. */
  async function fetch(git: Git, wanted: Record<string, string>): Promise<string> {
    const folder = `${RUN_REFS}/${randomUUID()}`;
    const refspecs = Object.entries(wanted).map(([name, from]) => `+${from}:${folder}/${name}`);
    try {
      await git([...FETCH, url.href, ...refspecs], access);
      return folder;
    } catch (error) {
      if (!source.token || !isKind(error, "access_denied")) throw error;
      // A token can be too new to have reached every server, or be renewed by the next try.
      throw new WorkspaceError(error.kind, error.message, { retryable: true });
    }
  }

  async function tips(git: Git, gitDir: string): Promise<Tips> {
    const folder = await fetch(git, { head: head.sha ?? headRef, base: baseRef }).catch((error) => {
      if (!head.sha || !isKind(error, "unknown_ref")) throw error;
      return fetch(git, { head: headRef, base: baseRef });
    });
    const commitAt = async (name: string, ref: string): Promise<string> => {
      const sha = await readNewRef(gitDir, `${folder}/${name}`);
      return ref.startsWith("refs/tags/") ? text(git(["rev-parse", `${sha}^{commit}`])) : sha;
    };
    const [headSha, baseSha] = await Promise.all([commitAt("head", headRef), commitAt("base", baseRef)]);
    // Keeps the history even if the change is refused or released.
    await writeRef(gitDir, `refs/bases/${digest(baseRef)}`, baseSha);
    return { headSha, baseSha };
  }

  return {
    key: remoteKey(source),
    tips,
    async fetchCommit(git, sha) {
      await fetch(git, { old: sha }).catch((error) => {
        if (!isKind(error, "unknown_ref")) throw error;
      });
    },
    async keepHead(gitDir, sha) {
      if (change !== undefined) await writeRef(gitDir, `${changeRefs(change)}/${sha}`, sha);
    },
    checkHistory: async () => {},
  };
}

/** Says whether there was anything to drop. Nothing else may be running in the mirror. */
export async function dropChange(git: Git, change: string | number): Promise<boolean> {
  const { stdout } = await git(["for-each-ref", "--format=delete %(refname)", changeRefs(change)]);
  if (stdout.length > 0) await git(["update-ref", "--stdin"], { input: stdout });
  return stdout.length > 0;
}
