import { createClaudeRunner } from "../../src/claude/index.ts";
import { createMeter } from "../../src/meter/meter.ts";

const [options, checkoutPath] = process.argv.slice(2);
const { signal } = new AbortController();
await createClaudeRunner({ kind: "claude", ...JSON.parse(options) }).run({
  ...{ system: "Be brief.", user: "Why?", wrapUp: "Answer now.", schema: { type: "object" }, maxTurns: 3 },
  ...{ checkoutPath, signal, check: (value) => ({ value }) },
  meter: createMeter({ ceiling: 100_000, fetch, signal }),
});
