import { revealControls } from "@pr-review-agent/report";
import type { Image, Link, PhrasingContent } from "mdast";
import { defuseText, type Surroundings, zeroWidthSpace } from "./text.ts";

// Entities are decoded by now, and may have spelt a control.
const text = (value: string): PhrasingContent => ({ type: "text", value: revealControls(value) });
const code = (value: string): PhrasingContent => ({
  type: "inlineCode",
  value: revealControls(value).replaceAll("\n", " "),
});

function unlink({ url, title }: Link | Image, label: PhrasingContent[]): PhrasingContent[] {
  const [only] = label;
  const written = label.length === 1 && only?.type === "text" ? only.value : undefined;
  const isBare = written && ["", "http://", "mailto:"].some((scheme) => url === scheme + written);
  const tooltip = title ? [text(` "${title}"`)] : [];
  if (isBare) return [code(written), ...tooltip];
  if (!url) return [...label, ...tooltip];
  return [...label, text(label.length > 0 ? " (" : "("), code(url), ...tooltip, text(")")];
}

/** Leaves only text, code and emphasis. */
function flatten(node: PhrasingContent): PhrasingContent[] {
  switch (node.type) {
    case "inlineCode":
      return [code(node.value)];
    case "emphasis":
    case "strong":
    case "delete": {
      const children = node.children.flatMap(flatten);
      return children.length > 0 ? [{ type: node.type, children }] : [];
    }
    case "link":
      return unlink(node, node.children.flatMap(flatten));
    case "image":
      return unlink(node, node.alt ? [text(node.alt)] : []);
    case "break":
      return [text("\n")];
    default:
      return "value" in node ? [text(node.value)] : [];
  }
}

function joinText(nodes: PhrasingContent[]): PhrasingContent[] {
  const joined: PhrasingContent[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (last?.type === "text" && node.type === "text") last.value += node.value;
    else joined.push(node);
  }
  return joined;
}

/** Side by side, the backticks of two code spans would be read as one run. */
function keepCodeApart(node: PhrasingContent, index: number, nodes: PhrasingContent[]): PhrasingContent[] {
  const touches = node.type === "inlineCode" && nodes[index - 1]?.type === "inlineCode";
  return touches ? [text(zeroWidthSpace), node] : [node];
}

function defuse(nodes: PhrasingContent[], surroundings: Surroundings): PhrasingContent[] {
  return joinText(nodes)
    .flatMap((node): PhrasingContent[] => {
      if ("children" in node) return [{ ...node, children: defuse(node.children, surroundings) }];
      if (node.type !== "text") {
        surroundings.before = " ";
        return [node];
      }
      const pieces = defuseText(node.value, surroundings);
      surroundings.before = (surroundings.before + node.value).slice(-"GH-".length);
      return pieces;
    })
    .flatMap(keepCodeApart);
}

export function rebuildPhrasing(nodes: PhrasingContent[], mayHoldMath: boolean): PhrasingContent[] {
  return defuse(nodes.flatMap(flatten), { before: "", mayHoldMath });
}
