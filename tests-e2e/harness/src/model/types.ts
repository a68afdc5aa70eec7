import type { IncomingHttpHeaders } from "node:http";

export interface ToolCall {
  name: string;
  /** A string is sent as it is, for arguments that aren't JSON. */
  input: unknown;
}

/** `usage_limit` is a 429 with a reset time, `spend_limit` a limit that the account's owner set. */
export type ModelError = 400 | 401 | 404 | 429 | 500 | 529 | "usage_limit" | "spend_limit" | "credit";

/** What the model does with one request, in either protocol. Fields combine: `{ read: "a.ts", noUsage: true }`. */
export interface Step {
  text?: string;
  calls?: ToolCall[];
  /** Calls whichever of `read_file` and `Read` is offered, once for each path. */
  read?: string | string[];
  /** Calls whichever of `submit` and `StructuredOutput` is offered. */
  answer?: unknown;
  /** Pads the reply with text up to the request's output limit. */
  maxOutput?: boolean;
  noUsage?: boolean;
  /** Ends the reply before its final usage: in good order, or by dropping the connection. Served in full. */
  cut?: boolean | "drop";
  /** Never finishes: with no byte sent, or after the reply has begun. Served in full. */
  hang?: boolean | "midway";
  delayMs?: number;
  /** Answers with this error, in the provider's own shape, and serves nothing. */
  error?: ModelError;
  /** When a limit resets, in epoch milliseconds. An hour from now by default; a `spend_limit` names the minute. */
  resetsAt?: number;
  /** For a 429. One by default. */
  retryAfterSeconds?: number;
  /** Resets the connection, and serves nothing. */
  reset?: boolean;
}

/** A list is followed request by request, and its last step repeats. */
export type Script = Step[] | ((request: ModelRequest) => Step | Promise<Step>);

export interface ModelUsage {
  input: number;
  output: number;
  cacheWrite: number;
  cacheRead: number;
}

export interface ModelRequest {
  /** Counts the requests that this script has been asked about, from 0. Otherwise -1. */
  index: number;
  at: number;
  protocol: "anthropic" | "openai";
  path: string;
  headers: IncomingHttpHeaders;
  bytes: number;
  /** The body as it was sent. */
  raw: string;
  model: string;
  stream: boolean;
  maxTokens: number;
  /** The names of the tools that are offered. */
  tools: string[];
  /** All that the model reads, but for the tools' definitions. */
  text: string;
  system: string;
  /** What came after the model's last reply. */
  lastText: string;
  toolResults: string[];
  /** How many replies of the model the conversation holds. */
  turn: number;
  /** Unset until it is answered, and after a reset or a hang. */
  status?: number;
  /** Why the stand-in turned it away, if the script had no say. */
  rejection?: string;
  /** What was served, reported or not. */
  usage: ModelUsage;
}

export interface ModelOptions {
  script: Script;
  /** `null` for a local server, which asks for none. */
  apiKey?: string | null;
  /** Also accepted, as a bearer token with the OAuth beta header. */
  oauthToken?: string;
  /** Headers that every request must carry, as for a gateway. */
  headers?: Record<string, string>;
  /** 3.5 by default. 1 is the densest text there is. */
  bytesPerToken?: number;
  /** `false` for a server whose cache always misses. */
  cache?: boolean;
  /** Keeps only this many of the latest requests, for long runs. The totals stay whole. */
  keepRequests?: number;
}

export interface StandInModel extends AsyncDisposable {
  /** With no `/v1`. */
  url: string;
  apiKey: string;
  requests: ModelRequest[];
  /** All that was served. A budget token is an input, cache-write or output token, or ten cache reads. */
  readonly total: ModelUsage & { budgetTokens: number; requests: number };
  setScript(script: Script): void;
  /** Resolves once this many requests, in all, have been put to a script. */
  waitForRequests(count: number): Promise<void>;
  close(): Promise<void>;
}
