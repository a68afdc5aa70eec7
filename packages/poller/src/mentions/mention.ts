import { proseOf } from "./prose.ts";

const AT = "(?:@|&#0*64;|&#x0*40;|&commat;)";
// Not a longer name, a team, a domain, or the start of an e-mail address.
const NAME_ENDS = String.raw`(?![\w/-]|\.+\w|[\w.+-]{0,64}@[\w-]{1,64}\.\w)`;
const URL_START = /(?:https?|ftp):\/\/|(?<![^(*_~])www\./i;

const literal = (handle: string): string => handle.replace(/^@/, "").replace(/\W/g, "\\$&");

/** Cheap, and true for every text that holds a mention. */
export function spellsHandle(text: string, handle: string): boolean {
  return new RegExp(AT + literal(handle), "i").test(text);
}

function matchesInProse(markdown: string, name: string): RegExpExecArray[] {
  const mention = new RegExp(String.raw`(?<![\w/])@${name}${NAME_ENDS}`, "gi");
  const words = proseOf(markdown).flatMap((run) => run.split(/[\s<]+/).filter((word) => word.includes("@")));
  return words.flatMap((word) => {
    const url = word.search(URL_START);
    return [...word.matchAll(mention)].filter(({ index }) => url < 0 || index < url);
  });
}

/** Where each mention ends in the source, in order. */
export function mentionEnds(markdown: string, handle: string): number[] {
  const name = literal(handle);
  const spelling = new RegExp(AT + name, "gi");
  const ends = [...markdown.matchAll(spelling)].map((match) => match.index + match[0].length);
  if (ends.length === 0 || matchesInProse(markdown, name).length === 0) return [];
  if (ends.length === 1) return ends;

  // The parser keeps no positions, so a second pass numbers the spellings. It can't be the only one: numbers break link labels.
  let count = 0;
  const numbered = markdown.replace(spelling, (text) => `${text}-${count++}-x`);
  return matchesInProse(numbered, String.raw`${name}-(\d+)-x`).flatMap(
    ([, index]) => ends[Number(index)] ?? [],
  );
}
