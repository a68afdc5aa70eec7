import fc from "fast-check";

const acting = [
  "@user",
  "@org/team",
  "@reviewer",
  "@",
  "&#64;",
  "&commat;",
  "#",
  "#12",
  "o/r#3",
  "GH-",
  "G",
  "H-4",
  "5",
];
const addresses = [
  "http://x.example",
  "://",
  "http",
  "www.",
  "www.x.example",
  "a@x.example",
  "mailto:",
  "(/u)",
  "[a]: /u",
];
const commands = ["/lgtm", "/approve ", "bors r+", "@bors ", "/"];
const marks = [
  "`",
  "``",
  "```",
  "~",
  "~~",
  "~~~",
  "*",
  "**",
  "_",
  "__",
  "\\",
  "|",
  "[",
  "]",
  "![",
  "](",
  "(",
  ")",
  "$",
  "$$",
];
const blocks = [
  "> ",
  "- ",
  "1. ",
  "# ",
  "---",
  "===",
  "- [x] ",
  "[!NOTE]",
  "[^1]",
  "[^1]: ",
  "\n|-|-|\n",
  "\n-|\n",
  ":-",
  "mermaid",
];
const html = [
  "<",
  ">",
  "<!--",
  "-->",
  "<b>",
  "<details>",
  "<img src=x>",
  "&#10;",
  "&#32;",
  "&#x202E;",
  "&#96;",
  "&",
];
const spaces = [
  "\n",
  "\n",
  "\n",
  "\n\n",
  "\r",
  " ",
  " ",
  "  ",
  "    ",
  "\t",
  "\f",
  "\u00A0",
  "\u2028",
  "\u202E",
  "\uFEFF",
  "\0",
];
const words = ["a", "word", "é", "😀", "€", ".", ":", "-", "!", '"'];

const fragment = fc.constantFrom(
  ...acting,
  ...addresses,
  ...commands,
  ...marks,
  ...blocks,
  ...html,
  ...spaces,
  ...words,
);
const pairs = [
  ["*", "*"],
  ["**", "**"],
  ["~~", "~~"],
  ["`", "`"],
  ["[", "](/u)"],
  ["![", "](/u)"],
  ["\n```\n", "\n```\n"],
  ["\na|b\n-|-\n", "\n"],
];

/** Markdown from the pieces that parsers disagree on, loose and inside pairs of marks. */
export const markdown = fc.letrec((tie) => ({
  piece: fc.oneof(
    { maxDepth: 3 },
    { weight: 7, arbitrary: fragment },
    {
      weight: 1,
      arbitrary: fc
        .tuple(fc.constantFrom(...pairs), tie("run"))
        .map(([[open, close], run]) => open + run + close),
    },
  ),
  run: fc.array(tie("piece"), { maxLength: 4 }).map((pieces) => pieces.join("")),
  text: fc.array(tie("piece"), { minLength: 1, maxLength: 24, size: "max" }).map((pieces) => pieces.join("")),
})).text;
