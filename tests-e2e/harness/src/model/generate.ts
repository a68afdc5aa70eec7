import { randomUUID } from "node:crypto";
import { demand, type Output, type Prompt } from "./protocol.ts";
import type { Step, ToolCall } from "./types.ts";

const FILLER = "Still thinking. ";

function offered(tools: string[], ...names: string[]): string {
  const name = names.find((name) => tools.includes(name));
  demand(name, `The script calls ${names.join(" or ")}, and the request offers neither.`);
  return name;
}

function callsOf(step: Step, tools: string[]): ToolCall[] {
  const reads = [step.read ?? []].flat().map((path) => {
    const name = offered(tools, "read_file", "Read");
    return { name, input: name === "Read" ? { file_path: path } : { path } };
  });
  const calls = [...(step.calls ?? []), ...reads];
  if (step.answer === undefined) return calls;
  return [...calls, { name: offered(tools, "submit", "StructuredOutput"), input: step.answer }];
}

/** What the model writes for a step, cut off where the request's output limit ends. */
export function generate(step: Step, { tools, maxTokens }: Prompt, bytesPerToken: number): Output {
  const limit = Math.floor(maxTokens * bytesPerToken);
  let room = limit;
  let overflowed = false;
  const write = (wanted: string): string => {
    const { read, written } = new TextEncoder().encodeInto(
      wanted,
      new Uint8Array(Math.min(room, wanted.length * 3)),
    );
    room -= written;
    overflowed ||= read < wanted.length;
    return wanted.slice(0, read);
  };

  const prose = write(step.text ?? "");
  const calls = callsOf(step, tools)
    .map(({ name, input }) => ({
      id: `toolu_${randomUUID().replaceAll("-", "").slice(0, 24)}`,
      name,
      json: write(typeof input === "string" ? input : JSON.stringify(input)),
    }))
    .filter(({ json }) => json !== "");
  const padding = step.maxOutput ? write("".padEnd(room, FILLER)) : "";
  return {
    text: prose + padding,
    calls,
    truncated: overflowed || (step.maxOutput === true && calls.length === 0),
    tokens: overflowed ? maxTokens : Math.max(1, Math.ceil((limit - room) / bytesPerToken)),
  };
}
