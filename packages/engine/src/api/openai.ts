import { createHash } from "node:crypto";
import type { Meter } from "../meter/meter.ts";
import type { Log } from "../types.ts";

type Body = Record<string, unknown>;

export const isOpenAi = (root: string): boolean =>
  /((^|\.)api\.openai\.com|\.azure\.com)$/.test(new URL(root).hostname);

const renameLimit = ({ max_tokens, ...body }: Body): Body => ({ max_completion_tokens: max_tokens, ...body });

/** OpenAI's reasoning models refuse `max_tokens`. Other servers ignore its successor, or refuse a cache key. */
export function forOpenAi(prompt: string): (body: Body) => Body {
  const cacheKey = createHash("sha256").update(prompt).digest("hex").slice(0, 32);
  return (body) => ({ ...renameLimit(body), prompt_cache_key: cacheKey });
}

// Neither a gateway's host nor a deployment's name tells which model is behind it. Its refusal does.
const advice: { words: string; follow(body: Body): Body }[] = [
  { words: "Use 'max_completion_tokens' instead", follow: renameLimit },
  { words: "set reasoning_effort to 'none'", follow: (body) => ({ ...body, reasoning_effort: "none" }) },
];

/** Sends a request again, and all later ones, with the change that a 400 asks for. */
export function followingAdvice(meter: Meter, log?: Log): Meter["fetch"] {
  const taken: typeof advice = [];
  return async function send(url, init) {
    const body = JSON.stringify(taken.reduce((rest, { follow }) => follow(rest), JSON.parse(init.body)));
    const response = await meter.fetch(url, { ...init, body });
    const complaint = response.status === 400 ? meter.fault()?.detail : undefined;
    const next = advice.find((piece) => !taken.includes(piece) && complaint?.includes(piece.words));
    if (!next) return response;
    log?.warn({ advice: next.words }, "the provider refused a request, which is changed as it advises");
    taken.push(next);
    return send(url, init);
  };
}
