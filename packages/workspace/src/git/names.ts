import { isUtf8 } from "node:buffer";

/** A path as git has it: one character a byte, so that a name in any encoding survives. */
export type RawPath = string;

export function readable(path: RawPath): string {
  const bytes = Buffer.from(path, "latin1");
  if (isUtf8(bytes)) return bytes.toString();
  return path.replace(/[\x80-\xff]/g, (byte) => `\\${byte.charCodeAt(0).toString(8)}`);
}
