import type { Child, FC } from "hono/jsx";
import type { Nodes, Parents, Table, TableRow } from "mdast";
import { parseComment } from "../parse-comment.ts";

const wrappers = {
  blockquote: "blockquote",
  listItem: "li",
  emphasis: "em",
  strong: "strong",
  delete: "del",
} as const;

const inside = ({ children }: Parents): Child[] => children.map(render);
const isTag = (node: Nodes | undefined, tag: string): boolean => node?.type === "html" && node.value === tag;

function table({ children: [head, ...body], align }: Table): Child {
  const row = ({ children }: TableRow, Cell: "th" | "td"): Child => (
    <tr>
      {children.map((cell, column) => (
        <Cell class={align?.[column] ?? undefined}>{inside(cell)}</Cell>
      ))}
    </tr>
  );
  return (
    <table>
      <thead>{head && row(head, "th")}</thead>
      <tbody>{body.map((cells) => row(cells, "td"))}</tbody>
    </table>
  );
}

function render(node: Nodes): Child {
  switch (node.type) {
    case "paragraph": {
      // The trailer is the only HTML that a comment has.
      const { children } = node;
      const isTrailer = isTag(children[0], "<sub>") && isTag(children.at(-1), "</sub>");
      return isTrailer ? (
        <p class="quiet small">{children.slice(1, -1).map(render)}</p>
      ) : (
        <p>{inside(node)}</p>
      );
    }
    case "heading": {
      const Heading = `h${Math.max(node.depth, 2)}` as "h2";
      return <Heading>{inside(node)}</Heading>;
    }
    case "list":
      return node.ordered ? <ol start={node.start ?? 1}>{inside(node)}</ol> : <ul>{inside(node)}</ul>;
    case "table":
      return table(node);
    case "code":
      return (
        <pre>
          <code>{node.value}</code>
        </pre>
      );
    case "inlineCode":
      return <code>{node.value}</code>;
    case "link":
      return node.url.startsWith("https://") ? <a href={node.url}>{inside(node)}</a> : inside(node);
    case "image":
      return node.alt;
    case "break":
      return <br />;
    case "thematicBreak":
      return <hr />;
    default: {
      if (!("children" in node)) return "value" in node ? node.value : undefined;
      const Wrapper = wrappers[node.type as keyof typeof wrappers];
      return Wrapper ? <Wrapper>{inside(node)}</Wrapper> : inside(node);
    }
  }
}

/** Markdown as elements of ours, so HTML in it stays text, and nothing in it is fetched. */
export const Comment: FC<{ markdown: string }> = async ({ markdown }) => (
  <div class="markdown">{(await parseComment(markdown)).map(render)}</div>
);
