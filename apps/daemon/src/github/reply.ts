import { GitHubError } from "@pr-review-agent/poller";
import * as v from "valibot";

export function readReply<T>(schema: v.GenericSchema<unknown, T>, data: unknown, subject: string): T {
  const result = v.safeParse(schema, data);
  if (result.success) return result.output;
  // The issue's own message would quote the value, which can be a token.
  const field = v.getDotPath(result.issues[0]) ?? "its top level";
  throw new GitHubError(
    "unavailable",
    `GitHub's reply for ${subject} is unreadable at ${field}; check github.api_url.`,
  );
}
