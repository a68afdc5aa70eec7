import { onTestFinished } from "vitest";
import { startModel } from "../src/model/index.ts";

export const TOOLS = [{ name: "submit", input_schema: { type: "object" } }];

/** A stand-in, with a plain client for each protocol. Given fields replace those of a valid request. */
export async function modelWithClients(options) {
  const model = await startModel(options);
  onTestFinished(() => model.close());
  const post = (path, headers, body) =>
    fetch(model.url + path, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify({
        model: "m",
        max_tokens: 100,
        messages: [{ role: "user", content: "Hi" }],
        ...body,
      }),
    });
  const anthropic = (body = {}, headers = {}, path = "/v1/messages") =>
    post(path, { "x-api-key": model.apiKey, "anthropic-version": "2023-06-01", ...headers }, body);
  const openai = (body = {}, headers = {}) =>
    post("/v1/chat/completions", { authorization: `Bearer ${model.apiKey}`, ...headers }, body);
  return { model, anthropic, openai };
}

export async function eventsOf(reply) {
  const lines = (await (await reply).text()).split("\n");
  return lines.filter((line) => line.startsWith("data: {")).map((line) => JSON.parse(line.slice(6)));
}

export async function jsonOf(reply) {
  return (await reply).json();
}
