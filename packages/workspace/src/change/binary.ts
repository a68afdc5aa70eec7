export const SAMPLE_BYTES = 65_536;

const GIT_LOOKS_AT = 8000;
const FEW_NULS = 8;
const MAX_NOISE = 0.1;

/** git calls a file binary for one NUL, which a script runs fine with. Here it must also not read as text. */
export function isBinary(sample: Buffer): boolean {
  if (!sample.subarray(0, GIT_LOOKS_AT).includes(0)) return false;
  const characters = sample.toString();
  const nuls = characters.length - characters.replaceAll("\0", "").length;
  const noise = characters.length - characters.replace(/(?![\t-\r])[\p{Cc}\uFFFD]/gu, "").length;
  return noise - Math.min(nuls, FEW_NULS) > characters.length * MAX_NOISE;
}
