import * as v from "valibot";

type Section<Entries extends v.ObjectEntries> = v.GenericSchema<
  v.InferInput<v.ObjectSchema<Entries, undefined>>,
  v.InferOutput<v.ObjectSchema<Entries, undefined>>
>;

/** Unlike `strictObject`, it reports every unknown key, each as an issue of type "never". */
export function keys<const Entries extends v.ObjectEntries>(entries: Entries): Section<Entries> {
  const message = `must hold settings, such as "${Object.keys(entries)[0]}"`;
  return v.objectWithRest(entries, v.never(), message) as Section<Entries>;
}

/** A section may be left out or left empty. */
export function section<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.OptionalSchema<Section<Entries>, v.InferInput<Section<Entries>>> {
  return v.optional(keys(entries), {} as v.InferInput<Section<Entries>>);
}

export function setting<Schema extends v.GenericSchema>(
  description: string,
  schema: Schema,
): v.OptionalSchema<Schema, undefined>;
export function setting<Schema extends v.GenericSchema>(
  description: string,
  schema: Schema,
  fallback: NoInfer<v.InferInput<Schema>>,
): v.OptionalSchema<Schema, v.InferInput<Schema>>;
export function setting(description: string, schema: v.GenericSchema, fallback?: unknown): v.GenericSchema {
  return v.optional(v.pipe(schema, v.description(description)), fallback);
}

type Overriding<Entries extends v.ObjectEntries> = {
  [Key in keyof Entries]: v.OptionalSchema<v.GenericSchema<unknown, v.InferOutput<Entries[Key]>>, undefined>;
};

/** The same settings without their defaults, so that an override changes only what it names. */
export function overriding<Entries extends Record<string, v.OptionalSchema<v.GenericSchema, unknown>>>(
  entries: Entries,
): Overriding<Entries> {
  const bare = Object.entries(entries).map(([key, schema]) => [key, v.optional(v.unwrap(schema))]);
  return Object.fromEntries(bare);
}
