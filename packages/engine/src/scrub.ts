import type { EngineOptions } from "./types.ts";

const tokenLike = /\b(?:sk-|gh[pousr]_|github_pat_|Bearer )[\w*.~+/=-]{8,}/g;
const mostCharacters = 1000;

/** Makes an engine's own words fit for a log. Providers quote the key that they refuse. */
export function scrub(text: string, { apiKey, oauthToken, headers = {} }: EngineOptions): string {
  // A header's value can be a scheme and a token, of which only the token is quoted.
  const words = [apiKey, oauthToken, ...Object.values(headers)].flatMap((value) => value?.split(/\s+/) ?? []);
  const secrets = words.filter((word) => word.length >= 4).sort((a, b) => b.length - a.length);
  const hidden = secrets.reduce(
    (rest, secret) => rest.replaceAll(secret, "[secret]"),
    text.replace(tokenLike, "[secret]"),
  );
  return hidden.slice(0, mostCharacters);
}
