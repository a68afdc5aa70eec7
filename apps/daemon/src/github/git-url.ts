/** Where the repositories of this API are cloned from, with no slash at the end. */
export function deriveGitUrl(apiUrl: string): string {
  const url = new URL(apiUrl);
  if (/^api\.(github\.com|[^.]+\.ghe\.com)$/.test(url.hostname))
    url.hostname = url.hostname.slice("api.".length);
  return url.origin + url.pathname.replace(/(\/api\/v3)?\/*$/i, "");
}
