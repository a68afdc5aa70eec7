import { EngineOptionsError } from "./errors.ts";
import type { Provider } from "./types.ts";

const defaultUrls: Record<Provider, string> = {
  anthropic: "https://api.anthropic.com",
  "openai-compatible": "https://api.openai.com",
};

/** The URL to which `/messages` or `/chat/completions` is added. */
export function apiRoot(provider: Provider, baseUrl: string = defaultUrls[provider]): string {
  const url = URL.parse(baseUrl);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    // The URL can hold a password, so it is never quoted.
    throw new EngineOptionsError(
      "The engine's base URL must start with http:// or https://, and hold no credentials or query.",
    );
  }
  const path = url.pathname.replace(/\/+$/, "");
  // Some OpenAI-compatible roots have their version elsewhere, such as /v1beta/openai or /paas/v4.
  const versioned = provider === "anthropic" ? /\/v1$/ : /\/v\d/;
  return url.origin + (versioned.test(path) ? path : `${path}/v1`);
}
