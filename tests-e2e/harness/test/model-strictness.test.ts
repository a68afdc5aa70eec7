import { expect, test } from "vitest";
import { modelWithClients } from "./model-client.ts";

const user = (content) => ({ role: "user", content });
const use = { role: "assistant", content: [{ type: "tool_use", id: "t1", name: "Read", input: {} }] };
const result = (tool_use_id) => ({ type: "tool_result", tool_use_id, content: "text" });
const mark = { type: "text", text: "x", cache_control: { type: "ephemeral" } };
const call = { role: "assistant", tool_calls: [{ id: "t1", function: { name: "f", arguments: "{}" } }] };

test.each([
  ["anthropic", "max_tokens", { max_tokens: undefined }],
  ["anthropic", "max_tokens", { max_tokens: 0.5 }],
  ["anthropic", "without `tool_result`", { messages: [user("Hi"), use, user("Go on")] }],
  ["anthropic", "without `tool_result`", { messages: [user("Hi"), use, user([mark, result("t1")])] }],
  [
    "anthropic",
    "unexpected `tool_use_id`",
    { messages: [user("Hi"), use, user([result("t1"), result("t2")])] },
  ],
  ["anthropic", "end with a user", { messages: [user("Hi"), use] }],
  ["anthropic", "non-whitespace", { messages: [user(" ")] }],
  ["anthropic", "maximum of 4", { messages: [user(Array(5).fill(mark))] }],
  ["anthropic", "budget_tokens", { max_tokens: 2000, thinking: { type: "enabled", budget_tokens: 2000 } }],
  ["anthropic", "input_schema", { tools: [{ name: "submit", input_schema: { anyOf: [] } }] }],
  ["openai", "max_tokens", { max_tokens: undefined }],
  ["openai", "did not have response", { messages: [user("Hi"), call, user("Go on")] }],
  ["openai", "must answer", { messages: [user("Hi"), { role: "tool", tool_call_id: "t1", content: "" }] }],
  ["openai", "stream_options", { stream_options: { include_usage: true } }],
])("%s refuses a malformed request with '%s' (%#)", async (protocol, reason, body) => {
  const clients = await modelWithClients({ script: [{ text: "ok" }] });
  expect((await clients[protocol](body)).status).toBe(400);
  expect(clients.model.requests[0].rejection).toContain(reason);
  expect(clients.model.total.requests).toBe(0);
});

test("tool results that match their calls are taken, and recorded", async () => {
  const { model, anthropic, openai } = await modelWithClients({ script: [{ text: "ok" }] });
  await anthropic({ messages: [user("Hi"), use, user([result("t1")]), user("Finish")] });
  await openai({ messages: [user("Hi"), call, { role: "tool", tool_call_id: "t1", content: "text" }] });
  const taken = { status: 200, turn: 1, toolResults: ["text"] };
  expect(model.requests).toMatchObject([taken, taken]);
});

test("a wrong key, a missing gateway header and a wrong path are refused", async () => {
  const headers = { "X-Team": "reviews" };
  const { anthropic, openai } = await modelWithClients({ script: [{ text: "ok" }], headers });
  expect((await anthropic({}, headers)).status).toBe(200);
  expect((await anthropic({})).status).toBe(401);
  expect((await anthropic({}, { ...headers, "x-api-key": "wrong" })).status).toBe(401);
  expect((await openai({}, { ...headers, authorization: "Bearer wrong" })).status).toBe(401);
  expect((await anthropic({}, headers, "/v1/v1/messages")).status).toBe(404);
});

test("an OAuth token needs its beta header, and a local server no key", async () => {
  const { anthropic } = await modelWithClients({ script: [{ text: "ok" }], oauthToken: "made-up" });
  const bearer = { authorization: "Bearer made-up" };
  expect((await anthropic({}, bearer)).status).toBe(401);
  expect((await anthropic({}, { ...bearer, "anthropic-beta": "oauth-2025-04-20" })).status).toBe(200);
  const local = await modelWithClients({ script: [{ text: "ok" }], apiKey: null });
  expect((await local.openai({}, { authorization: "" })).status).toBe(200);
});
