import { Octokit } from "octokit";

export function client({ apiUrl, token, fetch }) {
  const off = { enabled: false };
  return new Octokit({ baseUrl: apiUrl, auth: token, request: { fetch }, retry: off, throttle: off });
}
