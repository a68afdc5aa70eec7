import type { IncomingHttpHeaders } from "node:http";
import { Ajv } from "ajv";
import type { ModelOptions, ModelUsage, Step } from "./types.ts";

/** A piece of the prompt, in the order in which the provider caches it. */
export interface Block {
  role: "tools" | "system" | "user" | "assistant" | "tool";
  text: string;
  /** The piece without its cache mark. */
  json: string;
  breakpoint: boolean;
}

export interface Prompt {
  model: string;
  stream: boolean;
  maxTokens: number;
  tools: string[];
  blocks: Block[];
  turn: number;
  reportsUsage: boolean;
}

export interface Output {
  text: string;
  calls: { id: string; name: string; json: string }[];
  truncated: boolean;
  tokens: number;
}

export interface Completion {
  prompt: Prompt;
  output: Output;
  /** Unset when it isn't to be reported. */
  usage?: ModelUsage;
}

export interface Refusal {
  status: number;
  headers?: Record<string, string>;
  body: unknown;
}

export interface Protocol {
  name: "anthropic" | "openai";
  chargesCacheWrites: boolean;
  isAuthorised(headers: IncomingHttpHeaders, options: ModelOptions): boolean;
  /** Throws an `InvalidRequest` for what the provider would refuse. */
  parse(body: unknown, headers: IncomingHttpHeaders): Prompt;
  refuse(step: Step, message?: string): Refusal;
  whole(completion: Completion): unknown;
  /** Server-sent events. A cut stream lacks `closing`. */
  events(completion: Completion): { opening: string[]; closing: string[] };
}

export class InvalidRequest extends Error {
  constructor(
    message: string,
    readonly status: 400 | 401 | 404 = 400,
  ) {
    super(message);
  }
}

export function demand(condition: unknown, message: string, status?: 401 | 404): asserts condition {
  if (!condition) throw new InvalidRequest(message, status);
}

const ajv = new Ajv({ strict: false });

export function shape<T>(schema: object): (body: unknown) => T {
  const matches = ajv.compile<T>(schema);
  return (body) => {
    demand(matches(body), ajv.errorsText(matches.errors, { dataVar: "body" }));
    return body;
  };
}

export function toBlock(role: Block["role"], text: string, piece: { cache_control?: unknown }): Block {
  const { cache_control, ...rest } = piece;
  return { role, text, json: JSON.stringify([role, rest]), breakpoint: Boolean(cache_control) };
}

export function markLast(blocks: Block[]): Block[] {
  return blocks.map((block, index) => (index === blocks.length - 1 ? { ...block, breakpoint: true } : block));
}

/** Streams arrive in pieces, so a reader that looks at the first alone is found out. */
export function halves(text: string): string[] {
  const characters = [...text];
  const middle = Math.ceil(characters.length / 2);
  return [characters.slice(0, middle).join(""), characters.slice(middle).join("")].filter(Boolean);
}
