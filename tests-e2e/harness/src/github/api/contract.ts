import { Ajv } from "ajv";
import { routes } from "../routes/index.ts";
import type { RecordedRequest } from "../wire/exchange.ts";
import { loadDescription, type Schema } from "./description.ts";
import { Violation } from "./errors.ts";

/** Each check throws a `Violation` for what GitHub's description rules out. */
export interface Contract {
  checkRequest(route: string, request: RecordedRequest): void;
  checkReply(route: string, status: number, json: unknown): void;
}

async function build(): Promise<Contract> {
  const { operations, schemas } = await loadDescription(Object.keys(routes));
  const ajv = new Ajv({
    strict: false,
    validateSchema: false,
    inlineRefs: false,
    logger: false,
    code: { optimize: false },
    formats: {
      uri: (text) => URL.canParse(text),
      "date-time": /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/,
    },
  });
  // Each is compiled when it is first needed.
  for (const [id, schema] of schemas) ajv.addSchema(schema, id);
  const check = (what: string, schema: Schema, value: unknown): void => {
    if (ajv.validate(schema, value)) return;
    const { instancePath, message, params } = ajv.errors?.[0] ?? {};
    throw new Violation(`${what}${instancePath} ${message} (${JSON.stringify(params)})`);
  };
  return {
    checkRequest(route, { query, body }) {
      const operation = operations.get(route);
      if (!operation) return;
      const typed = Object.entries(query).map(([name, text]) => [
        name,
        operation.query.properties?.[name]?.type === "integer" ? Number(text) : text,
      ]);
      check("query", operation.query, Object.fromEntries(typed));
      if (operation.body && (operation.bodyRequired || body !== undefined))
        check("body", operation.body, body);
    },
    checkReply(route, status, json) {
      const schema = operations.get(route)?.replies[status];
      if (schema) return check("reply", schema, json);
      // The description leaves out most of the errors and redirects that any route can give.
      if (status < 300) throw new Violation(`The description has no ${status} reply.`);
    },
  };
}

let built: Promise<Contract> | undefined;

export function contract(): Promise<Contract> {
  built ??= build();
  return built;
}
