import * as v from "valibot";
import { parseJson } from "../json.ts";

const typed = v.object({ type: v.nullish(v.string()), content: v.optional(v.unknown()) });
const absent = v.optional(v.never());

// Whatever has the provider fetch, run or sample on its own is spending that no request's size bounds.
const plainRequest = v.object({
  system: v.optional(v.unknown()),
  messages: v.array(typed),
  tools: v.optional(v.array(v.object({ type: v.nullish(v.literal("custom")) }))),
  context_management: v.nullish(
    v.object({ edits: v.optional(v.array(v.object({ type: v.pipe(v.string(), v.startsWith("clear_")) }))) }),
  ),
  mcp_servers: absent,
  container: absent,
  fallbacks: absent,
});

function blockTypes(content: unknown): unknown[] {
  return v.is(v.array(typed), content)
    ? content.flatMap((block) => [block.type, ...blockTypes(block.content)])
    : [];
}

/** Why a request must not reach the provider, if it must not. */
export function objection(body: string): string | undefined {
  const request = v.safeParse(plainRequest, parseJson(body));
  if (!request.success)
    return `The gate forwards no such request (${v.getDotPath(request.issues[0]) ?? "body"}).`;
  const types = [...blockTypes(request.output.system), ...blockTypes(request.output.messages)];
  // Told in the provider's own words, the CLI drops the file and carries on.
  if (types.includes("image")) return "Could not process image";
  if (types.includes("document")) return "Could not process PDF";
  return undefined;
}
