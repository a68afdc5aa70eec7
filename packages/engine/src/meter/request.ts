import * as v from "valibot";
import { jsonBytes, parseJson } from "../json.ts";

const block = v.looseObject({ type: v.optional(v.string()), content: v.optional(v.unknown()) });
const content = v.nullish(v.union([v.string(), v.array(block)]));
const limit = v.nullish(v.pipe(v.number(), v.integer(), v.minValue(1)));

// Both protocols fit this shape. Several choices (`n`) would multiply the output.
const requestSchema = v.looseObject({
  system: content,
  messages: v.array(v.looseObject({ content })),
  max_tokens: limit,
  max_completion_tokens: limit,
  thinking: v.nullish(v.looseObject({ budget_tokens: limit })),
  n: v.nullish(v.literal(1)),
});
type Body = v.InferOutput<typeof requestSchema>;

/** A piece of a request that keeps its text from one turn to the next. */
export interface Part {
  text: string;
  /** The most tokens that it can be. */
  bound: number;
}

export interface ModelRequest {
  text: string;
  body: Body;
  /** The most tokens that the input can be: no tokeniser makes more than one of a byte. */
  size: number;
  parts: Part[];
  outputLimit: number;
  /** The lowest output limit that the provider accepts for it. */
  leastOutput: number;
}

const defaultOutputLimit = 16_000;
const leastThinkingBudget = 1024;
// An image is billed by its pixels, up to about 5,000 tokens, however well they compress.
const imageTokens = 8000;

// A client moves its cache breakpoint on in each turn, and turns a string into a block to carry it.
function blocksOf(value: v.InferOutput<typeof content>): object[] {
  if (typeof value === "string") return [{ type: "text", text: value }];
  return (value ?? []).map(({ cache_control: _, ...rest }) => rest);
}

// Quotes inside JSON strings are escaped, so no text can look like a block.
const countImages = (json: string): number => json.match(/"type":"image(_url)?"/g)?.length ?? 0;

function hasDocument(blocks: unknown): boolean {
  return v.is(v.array(block), blocks) && blocks.some((b) => b.type === "document" || hasDocument(b.content));
}

function partsOf(body: Body): Part[] {
  const { system, messages, tools, max_tokens: _, max_completion_tokens: __, ...settings } = body;
  const turns = messages.flatMap(({ content, ...envelope }) => [envelope, ...blocksOf(content)]);
  return [settings, tools ?? [], ...blocksOf(system), ...turns].map((piece) => {
    const text = JSON.stringify(piece);
    return { text, bound: jsonBytes(piece) + countImages(text) * imageTokens };
  });
}

/** Undefined if nothing bounds what the request costs: it isn't understood, or it holds a PDF. */
export function readRequest(text: string): ModelRequest | undefined {
  const body = parseJson(text);
  if (!v.is(requestSchema, body) || body.messages.some(({ content }) => hasDocument(content)))
    return undefined;
  return {
    text,
    body,
    size: Buffer.byteLength(text) + countImages(text) * imageTokens,
    parts: partsOf(body),
    outputLimit: Math.max(body.max_tokens ?? 0, body.max_completion_tokens ?? 0) || defaultOutputLimit,
    leastOutput: body.thinking?.budget_tokens ? 2 * leastThinkingBudget : 1,
  };
}

/** The most tokens that a request can hold beyond an earlier one. */
export function addedSince(earlier: ModelRequest, request: ModelRequest): number {
  const unmatched = new Map<string, number>();
  for (const { text } of earlier.parts) unmatched.set(text, (unmatched.get(text) ?? 0) + 1);
  let added = 0;
  for (const { text, bound } of request.parts) {
    const copies = unmatched.get(text) ?? 0;
    if (copies > 0) unmatched.set(text, copies - 1);
    else added += bound;
  }
  return Math.max(added, request.size - earlier.size);
}

/** The request's text with this output limit. The history is never touched. */
export function withOutputLimit({ text, body, outputLimit }: ModelRequest, limit: number): string {
  const named = (["max_tokens", "max_completion_tokens"] as const).filter((field) => body[field]);
  if (named.length > 0 && limit === outputLimit) return text;
  const lowered = { ...body };
  for (const field of named.length > 0 ? named : (["max_tokens"] as const)) lowered[field] = limit;
  // Thinking counts as output, and its budget must stay below the limit.
  if ((body.thinking?.budget_tokens ?? 0) >= limit) {
    lowered.thinking = {
      ...body.thinking,
      budget_tokens: Math.max(leastThinkingBudget, Math.floor(limit / 2)),
    };
  }
  return JSON.stringify(lowered);
}
