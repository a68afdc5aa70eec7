import { expect, test } from "vitest";
import { jsonOf, modelWithClients } from "./model-client.ts";

const long = "word ".repeat(4000);
const marked = (text) => [{ type: "text", text, cache_control: { type: "ephemeral" } }];
const second = (first, last) => [
  { role: "user", content: first },
  { role: "assistant", content: "Go on." },
  { role: "user", content: last },
];

test("input follows the request's size, and nothing is cached unasked", async () => {
  const { model, anthropic } = await modelWithClients({ script: [{ text: "ok" }], bytesPerToken: 1 });
  await anthropic({ system: long });
  await anthropic({ system: long });
  const { bytes } = model.requests[0];
  expect(model.total).toMatchObject({
    input: 2 * bytes,
    cacheRead: 0,
    cacheWrite: 0,
    budgetTokens: 2 * bytes + 4,
  });
});

test("a marked prefix is written once and then read, at a tenth of the price", async () => {
  const { model, anthropic } = await modelWithClients({ script: [{ text: "ok" }] });
  const first = (await jsonOf(anthropic({ messages: [{ role: "user", content: marked(long) }] }))).usage;
  const later = (await jsonOf(anthropic({ messages: second(long, marked("More")) }))).usage;
  expect(first.cache_creation_input_tokens).toBeGreaterThan(5000);
  expect(later.cache_read_input_tokens).toBe(first.cache_creation_input_tokens);
  const { input, output, cacheWrite, cacheRead, budgetTokens } = model.total;
  expect(budgetTokens).toBe(input + output + cacheWrite + Math.ceil(cacheRead / 10));
});

test.each([
  ["the prefix changed", {}, { system: "New", messages: second(long, marked("More")) }],
  ["the request has no breakpoint", {}, { messages: second(long, "More") }],
  ["the server keeps no cache", { cache: false }, { messages: second(long, marked("More")) }],
])("nothing is read from the cache when %s", async (_, options, body) => {
  const { model, anthropic } = await modelWithClients({ script: [{ text: "ok" }], ...options });
  await anthropic({ messages: [{ role: "user", content: marked(long) }] });
  expect((await anthropic(body)).status).toBe(200);
  expect(model.total.cacheRead).toBe(0);
});

test("OpenAI counts cached tokens as part of the prompt's", async () => {
  const { model, openai } = await modelWithClients({ script: [{ text: "ok" }], bytesPerToken: 1 });
  await openai({ prompt_cache_key: "k", messages: [{ role: "user", content: long }] });
  const { usage } = await jsonOf(openai({ prompt_cache_key: "k", messages: second(long, "More") }));
  expect(usage.prompt_tokens).toBe(model.requests[1].bytes);
  expect(usage.prompt_tokens_details.cached_tokens).toBeGreaterThan(long.length);
});

test("counting tokens is free, and takes no step", async () => {
  const { model, anthropic } = await modelWithClients({ script: [{ error: 500 }], bytesPerToken: 1 });
  const reply = await jsonOf(anthropic({ max_tokens: undefined }, {}, "/v1/messages/count_tokens?beta=true"));
  expect(reply).toEqual({ input_tokens: model.requests[0].bytes });
  expect(model.total).toMatchObject({ budgetTokens: 0, requests: 0 });
});

test("a long run keeps only the latest requests, and the whole total", async () => {
  const { model, openai } = await modelWithClients({ script: [{ text: "ok" }], keepRequests: 1 });
  for (const last of ["a", "b", "c"]) await openai({ messages: second("Hi", last) });
  expect(model.requests).toMatchObject([{ index: 2, turn: 1, lastText: "c", text: "Hi\nGo on.\nc" }]);
  expect(model.total).toMatchObject({ requests: 3, output: 3 });
});
