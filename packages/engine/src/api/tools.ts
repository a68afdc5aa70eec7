import * as v from "valibot";
import { check } from "../results/schemas.ts";
import { listFiles, readRange, type Scope, ToolError } from "./files.ts";
import { search } from "./search.ts";

export interface ToolCall {
  toolCallId: string;
  toolName: string;
  input: unknown;
}

interface ReadingTool {
  description: string;
  input: v.GenericSchema;
  run(input: unknown, scope: Scope): Promise<string>;
}

function tool<Input>(
  description: string,
  input: v.GenericSchema<unknown, Input>,
  run: (input: Input, scope: Scope) => Promise<string>,
): ReadingTool {
  return {
    description,
    input,
    async run(given, scope) {
      const checked = check(input, given);
      if ("problem" in checked) throw new ToolError(`Invalid input: ${checked.problem}.`);
      return run(checked.value, scope);
    },
  };
}

const lineNumber = v.optional(v.pipe(v.number(), v.integer()));
const folder = v.optional(v.string());

export const readingTools: Record<string, ReadingTool> = {
  read_file: tool(
    "Reads lines of a file, 120 by default.",
    v.object({ path: v.string(), start: lineNumber, end: lineNumber }),
    readRange,
  ),
  search: tool(
    "Finds lines that match a JavaScript regex, in all files or under a path.",
    v.object({ pattern: v.string(), path: folder }),
    search,
  ),
  list_files: tool("Lists a folder.", v.object({ path: folder }), listFiles),
};

const mostCallsPerTurn = 20;
const mostBytesPerTurn = 40_000;

async function runTool({ toolName, input }: ToolCall, scope: Scope): Promise<string> {
  const found = Object.hasOwn(readingTools, toolName) ? readingTools[toolName] : undefined;
  if (!found) return `There is no such tool. To read, use ${Object.keys(readingTools).join(", ")}.`;
  // The system's own messages hold paths of this host, which the model could publish.
  return found
    .run(input, scope)
    .catch((error) => (error instanceof ToolError ? error.message : "It can't be read."));
}

/** The output of each call of one turn. Together they are capped too. */
export async function runReadingTools(calls: ToolCall[], scope: Scope): Promise<Map<ToolCall, string>> {
  const outputs = new Map<ToolCall, string>();
  let bytes = 0;
  for (const call of calls) {
    const full = bytes >= mostBytesPerTurn || outputs.size >= mostCallsPerTurn || scope.signal.aborted;
    const output = full
      ? "Not run: this turn has read enough. Ask again if you still need it."
      : await runTool(call, scope);
    bytes += Buffer.byteLength(output);
    outputs.set(call, output);
  }
  return outputs;
}
