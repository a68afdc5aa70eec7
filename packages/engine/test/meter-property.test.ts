import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createMeter } from "../src/meter/meter.ts";

const step = fc.record({
  // What the client does to its conversation before it sends it.
  edit: fc.constantFrom("append", "append", "append", "resend", "rewrite", "repeat", "wrap up"),
  bytes: fc.oneof(fc.nat(2000), fc.nat(40_000)),
  dense: fc.boolean(),
  maxTokens: fc.integer({ min: 1, max: 32_000 }),
  thinks: fc.boolean(),
  atOnce: fc.integer({ min: 1, max: 3 }),
  // What the provider does with it.
  ending: fc.constantFrom("whole", "whole", "whole", "whole", "no usage", "cut", "reset", "rejected"),
  outputShare: fc.constantFrom(0, 0.05, 1),
  cachedShare: fc.constantFrom(0, 0.9, 1),
});

/** Dense text is a token a byte, and other text a token for four: the meter can't tell which. */
function inputTokens({ messages }): number {
  const tokens = messages.map(({ content }) =>
    content.startsWith("#") ? Buffer.byteLength(content) : content.length / 4,
  );
  return Math.ceil(tokens.reduce((sum, count) => sum + count + 4, 300));
}

function streamOf(protocol, { input, cached, output }, ending): string {
  const [opening, closing] =
    protocol === "anthropic"
      ? [
          {
            type: "message_start",
            message: {
              usage: { input_tokens: input - cached, cache_read_input_tokens: cached, output_tokens: 1 },
            },
          },
          { type: "message_delta", usage: { output_tokens: output } },
        ]
      : [
          { choices: [{ delta: {} }], usage: { prompt_tokens: input, completion_tokens: 1 } },
          {
            choices: [{ finish_reason: "stop" }],
            usage: {
              prompt_tokens: input,
              completion_tokens: output,
              prompt_tokens_details: { cached_tokens: cached },
            },
          },
        ];
  const events = {
    whole: [opening, closing],
    "no usage": [opening, { ...closing, usage: null }],
    cut: [opening],
  }[ending];
  return events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
}

function edited(messages, { edit, bytes, dense }, index) {
  const message = {
    role: "user",
    content: dense ? `#${index}${"é".repeat(bytes / 2)}` : `${index}`.padEnd(bytes),
  };
  if (edit === "rewrite") return [message, ...messages.slice(1)];
  if (edit === "repeat") return [...messages.slice(1), ...messages.slice(-1)];
  return edit === "resend" ? messages : [...messages, message];
}

test("whatever client and provider do, what is served stays within the ceiling, the promise and the charge", async () => {
  const seen = { sent: 0, lowered: 0, refused: 0 };
  const scenario = [
    fc.constantFrom("anthropic", "openai"),
    fc.integer({ min: 1, max: 250_000 }),
    fc.array(step, { minLength: 4, maxLength: 14 }),
  ];

  async function holds(protocol, ceiling, steps) {
    const broken = [];
    let served = 0;
    let promised = 0;
    let current;

    async function provider(_, { body }) {
      const { ending, outputShare, cachedShare, maxTokens } = current;
      const request = JSON.parse(body);
      seen.sent++;
      if (request.max_tokens < maxTokens) seen.lowered++;
      if (ending === "rejected") return new Response("Overloaded", { status: 529 });
      const input = inputTokens(request);
      const counts = {
        input,
        cached: Math.floor(input * cachedShare),
        output: Math.ceil(request.max_tokens * outputShare),
      };
      served += input - counts.cached + counts.output + counts.cached / 10;
      if (served > promised + 1e-6) broken.push({ served, promised });
      await setImmediate();
      if (ending === "reset") throw new TypeError("fetch failed", { cause: { code: "ECONNRESET" } });
      return new Response(streamOf(protocol, counts, ending));
    }

    async function beforeRequest(most) {
      promised = most;
      if (most > ceiling) broken.push({ most, ceiling });
      await setImmediate();
      return true;
    }

    const meter = createMeter({
      ceiling,
      beforeRequest,
      fetch: provider,
      signal: new AbortController().signal,
    });
    let messages = [];
    for (const [index, next] of steps.entries()) {
      current = next;
      messages = edited(messages, next, index);
      if (next.edit === "wrap up" || meter.refusal()) meter.beginWrapUp();
      const thinking = next.thinks ? { type: "enabled", budget_tokens: 1024 } : undefined;
      const body = JSON.stringify({ max_tokens: next.maxTokens, thinking, messages });
      const send = () => meter.fetch("http://127.0.0.1", { body }).then((reply) => reply.text());
      await Promise.allSettled(Array.from({ length: next.atOnce }, send));
      if (meter.refusal()) seen.refused++;
      const { budgetTokens, confidence } = meter.usage();
      expect(broken).toEqual([]);
      expect(budgetTokens).toBeLessThanOrEqual(ceiling);
      expect(budgetTokens).toBeGreaterThanOrEqual(served - 1e-6);
      if (confidence === "exact") expect(budgetTokens).toBeLessThan(served + 1);
    }
  }

  await fc.assert(fc.asyncProperty(...scenario, holds), { seed: 20_240_611, numRuns: 300 });
  // The property would be empty if the runs never came near their ceilings.
  expect(Math.min(seen.sent, seen.lowered, seen.refused)).toBeGreaterThan(100);
});
