import { createHash } from "node:crypto";
import type { Finding, NewFinding, Omission } from "@pr-review-agent/report";
import type { Checkout } from "../checkout.ts";
import type { Task } from "../types.ts";
import { numberedDiff } from "./diff.ts";
import { listed, oneLine, shorten, showPath } from "./text.ts";

export interface UserParts {
  task: Task;
  checkout: Pick<Checkout, "files" | "omitted" | "range">;
  brief: boolean;
  standards: string;
  /** The earlier findings that the model is to judge. */
  open: readonly Finding[];
  checked: readonly NewFinding[];
}

type Section = [tag: string, lead: string, data: string | undefined];

function headline({ path, line, title }: NewFinding): string {
  const place = path ? `${showPath(path)}${line ? `:${line}` : ""} ` : "";
  return place + shorten(oneLine(title), 160);
}

// A body starts with its trigger, which is what a verdict needs. The model opens the file for the rest.
const openLine = (finding: Finding): string =>
  `${finding.number}. [${finding.severity}] ${headline(finding)}: ${shorten(oneLine(finding.body), 140)}`;

const omittedLine = ({ path, reason, files }: Omission): string =>
  `${showPath(path)} (${reason}${files > 1 ? `, ${files} files` : ""})`;

function requestSection(task: Task): Section {
  if (task.kind === "ask") return ["question", "The question to answer:", shorten(task.question, 8000)];
  return ["focus", "The requester asks you to attend most to this:", shorten(task.focus ?? "", 4000)];
}

function sectionsOf({ task, checkout, brief, standards, open, checked }: UserParts): Section[] {
  const { range, files, omitted } = checkout;
  const dismissed = task.kind === "review" ? (task.dismissed ?? []) : [];
  // The diff goes before the short sections, since a model attends best to what it read last.
  return [
    [
      "standards",
      "The repository's own standards, from the base branch. Hold the change to them:",
      standards,
    ],
    [
      "pull",
      "The author's words:",
      `${shorten(task.title ?? "", 300)}\n\n${brief ? "" : shorten(task.body ?? "", 6000)}`.trim(),
    ],
    [
      "diff",
      range.incremental
        ? `Only what changed since the last review, at ${range.sinceSha.slice(0, 7)}:`
        : "The whole change, from the merge base to the head:",
      numberedDiff(files) || "(no lines)",
    ],
    [
      "omitted",
      "Also changed, but left out of the diff. Don't take these for missing:",
      listed(omitted, 50, omittedLine),
    ],
    ["open", "Open findings, whose lines may have moved:", open.map(openLine).join("\n")],
    [
      "dismissed",
      "Dismissed by a maintainer. Don't raise these again, in any wording:",
      dismissed.map(headline).join("\n"),
    ],
    ["checks", "Already reported by built-in checks. Don't repeat these:", listed(checked, 20, headline)],
    requestSection(task),
  ];
}

export function userText(parts: UserParts): string {
  const sections = sectionsOf(parts).filter(([, , data]) => data);
  // No text can hold its own hash, so none can close its tag. Unlike a random key, it lets a retry hit the cache.
  const key = createHash("sha256").update(JSON.stringify(sections)).digest("hex").slice(0, 16);
  const text = sections.map(([tag, lead, data]) => `${lead}\n<${tag}-${key}>\n${data}\n</${tag}-${key}>`);
  // The round trip replaces lone surrogates, which providers refuse.
  return Buffer.from(text.join("\n\n")).toString();
}
