import { expect, test } from "vitest";
import { eventsOf, jsonOf, modelWithClients, TOOLS } from "./model-client.ts";

test("a list is followed in order, its last step repeats, and a new script starts afresh", async () => {
  const { model, anthropic } = await modelWithClients({ script: [{ text: "one" }, { text: "two" }] });
  const next = async () => (await jsonOf(anthropic())).content[0].text;
  expect([await next(), await next(), await next()]).toEqual(["one", "two", "two"]);
  model.setScript((request) => ({ text: `${request.index}: ${request.lastText}` }));
  expect(await next()).toBe("0: Hi");
});

test("an answer and a read call whichever tool is offered", async () => {
  const { anthropic, openai } = await modelWithClients({ script: [{ read: "a.ts", answer: { ok: true } }] });
  const tools = ["Read", "StructuredOutput"].map((name) => ({ ...TOOLS[0], name }));
  expect((await jsonOf(anthropic({ tools }))).content).toMatchObject([
    { name: "Read", input: { file_path: "a.ts" } },
    { name: "StructuredOutput", input: { ok: true } },
  ]);
  const functions = ["read_file", "submit"].map((name) => ({ type: "function", function: { name } }));
  const { choices } = await jsonOf(openai({ tools: functions }));
  expect(choices[0].message.tool_calls.map((call) => call.function)).toEqual([
    { name: "read_file", arguments: '{"path":"a.ts"}' },
    { name: "submit", arguments: '{"ok":true}' },
  ]);
});

test("an Anthropic stream brings the input count first and the output count last", async () => {
  const { model, anthropic } = await modelWithClients({
    script: [{ text: "日本語🙂", answer: { ok: true } }],
  });
  const events = await eventsOf(anthropic({ stream: true, tools: TOOLS }));
  expect(events.map(({ delta }) => delta?.text ?? delta?.partial_json ?? "").join("")).toBe(
    '日本語🙂{"ok":true}',
  );
  expect(events[0].message.usage).toMatchObject({ input_tokens: model.total.input, output_tokens: 1 });
  expect(events.at(-2)).toMatchObject({ delta: { stop_reason: "tool_use" }, usage: { output_tokens: 7 } });
});

test("an OpenAI stream reports usage only when asked", async () => {
  const { openai } = await modelWithClients({ script: [{ text: "Hello" }] });
  const usageOf = async (body) => (await eventsOf(openai({ stream: true, ...body }))).at(-1).usage;
  expect(await usageOf({})).toBeUndefined();
  expect(await usageOf({ stream_options: { include_usage: true } })).toMatchObject({ completion_tokens: 2 });
});

test.each([
  [{ maxOutput: true }, "max_tokens"],
  [{ text: "é".repeat(1000) }, "max_tokens"],
  [{ answer: { text: "x".repeat(1000) } }, "max_tokens"],
  [{ answer: {}, maxOutput: true }, "tool_use"],
])("output ends at the request's limit (%#)", async (step, stop_reason) => {
  const { anthropic } = await modelWithClients({ script: [step], bytesPerToken: 1 });
  const reply = await jsonOf(anthropic({ max_tokens: 51, tools: TOOLS }));
  expect(reply).toMatchObject({ stop_reason, usage: { output_tokens: 51 } });
  expect(Buffer.byteLength(reply.content[0].text ?? "")).toBeLessThanOrEqual(51);
});

test("what is served with no usage, cut or left hanging still counts", async () => {
  const steps = [{ noUsage: true }, { cut: true }, { cut: "drop" as const }, { hang: true }];
  const script = steps.map((step) => ({ ...step, maxOutput: true }));
  const { model, anthropic } = await modelWithClients({ script });
  expect(await (await anthropic({ stream: true })).text()).not.toContain("usage");
  expect((await eventsOf(anthropic({ stream: true }))).at(-1).type).toBe("content_block_delta");
  await expect(eventsOf(anthropic({ stream: true }))).rejects.toThrow();
  const hanging = anthropic().catch(() => "closed");
  await model.waitForRequests(4);
  await model.close();
  expect(await hanging).toBe("closed");
  expect(model.total).toMatchObject({ output: 400, requests: 4 });
});

test("errors come in each provider's shape, and like a reset they cost nothing", async () => {
  const resetsAt = Date.UTC(2030, 0, 2, 3, 4);
  const { model, anthropic, openai } = await modelWithClients({
    script: [
      { error: "usage_limit", resetsAt },
      { error: "spend_limit", resetsAt },
      { error: "credit" },
      { reset: true },
    ],
  });
  const limited = await anthropic();
  expect(limited.status).toBe(429);
  expect(limited.headers.get("anthropic-ratelimit-unified-reset")).toBe(String(resetsAt / 1000));
  expect((await jsonOf(anthropic())).error.message).toContain("regain access on 2030-01-02 at 03:04 UTC");
  expect((await jsonOf(openai())).error.code).toBe("insufficient_quota");
  await expect(openai()).rejects.toThrow();
  expect(model.requests.map(({ status }) => status)).toEqual([429, 400, 429, undefined]);
  expect(model.total.budgetTokens).toBe(0);
});
