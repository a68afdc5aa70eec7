import type { PhrasingContent } from "mdast";

export const zeroWidthSpace = "\u200B";

// Wider than what GitHub links, since a backtick that a bare URL swallows would end a code span early.
const url = /((?:(?<![a-z])[a-z]*:\/\/|(?<![a-z])www\.)(?:[^\s<>]*[^\s<>.,:;!?'")\]])?)/i;

/** The gaps inside a mention, an e-mail address, a reference, and the mark of an alert or a task. */
const liveGap = /(?<=@)(?=[\p{L}\p{N}_.-])|(?<=#|GH-)(?=\d)|(?<=^\[)(?=![a-z]+\]|[ x]\])/gimu;

/** What is known of the text around a text node. */
export interface Surroundings {
  /** The end of the text before it, across any emphasis. */
  before: string;
  /** The field has enough dollars for GitHub to find math, which a backslash doesn't prevent. */
  mayHoldMath: boolean;
}

function breakLive(text: string, { before, mayHoldMath }: Surroundings): string {
  const broken = (before + text)
    .replace(liveGap, (_, index: number) => (index < before.length ? "" : zeroWidthSpace))
    .slice(before.length);
  return mayHoldMath ? broken.replaceAll("$", `${zeroWidthSpace}$${zeroWidthSpace}`) : broken;
}

/** Puts addresses into code spans, and breaks whatever else GitHub would act on. */
export function defuseText(text: string, surroundings: Surroundings): PhrasingContent[] {
  return text.split(url).flatMap((piece, index): PhrasingContent[] => {
    if (!piece) return [];
    if (index % 2 === 1) return [{ type: "inlineCode", value: piece }];
    return [
      {
        type: "text",
        value: breakLive(piece, index === 0 ? surroundings : { ...surroundings, before: " " }),
      },
    ];
  });
}
