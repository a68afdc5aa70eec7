import type { Finding } from "@pr-review-agent/report";
import type { Content } from "../content.ts";
import type { Context } from "../context.ts";
import type { RenderSettings } from "../types.ts";
import { loadComments, SUMMARY } from "./comments.ts";
import { findRun, type Run } from "./run.ts";
import { loadContent } from "./text.ts";

export interface ShownRun extends Run {
  /** As it was posted, or else as it would be now, without the marker. Missing once refused or purged. */
  body?: string;
  /** A review's, less those that have been dismissed. */
  findings: Finding[];
  /** What the body was made from. */
  content?: Content;
}

export async function showRun(
  { db, holdsSecret, render }: Context,
  key: string,
  settings: RenderSettings & { repoUrl?: string },
): Promise<ShownRun | undefined> {
  const run = await findRun(db, key);
  if (!run) return undefined;
  const content = await loadContent(db, run);
  if (!content) return { ...run, findings: [] };

  const isFinal = run.commentId !== undefined || run.state === "dry_run";
  const summary = isFinal
    ? (await loadComments(db, key)).find(({ finding }) => finding === SUMMARY)
    : undefined;
  const { body } = summary?.draft ?? (await render(content, { ...settings, pullNumber: run.pull.number }));
  if (holdsSecret([content, body])) return { ...run, findings: [] };
  return { ...run, body, content, findings: content.kind === "review" ? content.findings : [] };
}
