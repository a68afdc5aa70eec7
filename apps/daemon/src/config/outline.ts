import { configSchema } from "./schema.ts";

/** The parts of a valibot schema that give the file its shape. */
interface Shape {
  wrapped?: Shape;
  entries?: Record<string, Shape>;
  value?: Shape;
}

const root = configSchema as Shape;
const bare = (shape: Shape): Shape => shape.wrapped ?? shape;

/** The keys that may stand under this path. */
export function keysUnder(path: readonly string[]): string[] {
  const shape = path.reduce((outer, key) => bare(outer.entries?.[key] ?? outer.value ?? {}), root);
  return Object.keys(shape.entries ?? {});
}

/** The dotted name of every setting and section. */
export function allNames(path: string[] = []): string[] {
  return keysUnder(path).flatMap((key) => [[...path, key].join("."), ...allNames([...path, key])]);
}
