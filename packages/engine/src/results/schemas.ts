import { changeKinds, recommendations, risks, severities } from "@pr-review-agent/report";
import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";

const prose = v.pipe(v.string(), v.nonEmpty());
const integer = v.pipe(v.number(), v.integer());

export const reviewSchema = v.object({
  assessment: v.object({
    effort: v.pipe(integer, v.minValue(1), v.maxValue(5)),
    risk: v.picklist(risks),
    recommendation: v.picklist(recommendations),
    priority_files: v.array(v.string()),
  }),
  findings: v.array(
    v.object({
      severity: v.picklist(severities),
      title: prose,
      body: v.string(),
      path: v.optional(v.string()),
      line: v.optional(integer),
    }),
  ),
  earlier: v.optional(v.array(v.object({ number: integer, status: v.picklist(["open", "fixed"]) }))),
});

export const descriptionSchema = v.object({
  kind: v.picklist(changeKinds),
  summary: prose,
  changes: v.array(v.object({ path: v.string(), change: v.string() })),
  how_to_test: v.string(),
});

export const answerSchema = v.object({ answer: prose });

export type Checked<Value> = { value: Value } | { problem: string };

export function jsonSchemaOf(schema: v.GenericSchema): Record<string, unknown> {
  const { $schema: _, ...rest } = toJsonSchema(schema);
  return rest;
}

// Many models write null for a field that they leave out.
const withoutNulls = (value: unknown): unknown =>
  JSON.parse(JSON.stringify(value ?? {}), (_, field) => field ?? undefined);

export function check<Value>(schema: v.GenericSchema<unknown, Value>, input: unknown): Checked<Value> {
  const parsed = v.safeParse(schema, withoutNulls(input));
  if (parsed.success) return { value: parsed.output };
  // What was received is left out: the problem is logged, and the model knows what it wrote.
  const problems = parsed.issues.slice(0, 10).map((issue) => {
    const fault = issue.input === undefined ? "is missing" : `must be ${issue.expected ?? issue.type}`;
    return `${v.getDotPath(issue) ?? "the input"} ${issue.type === "non_empty" ? "is empty" : fault}`;
  });
  return { problem: problems.join("; ") };
}
