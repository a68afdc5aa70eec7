import {
  type Finding,
  layOutReview,
  renderAnswer,
  renderDescription,
  renderNotice,
  type Sanitise,
  type Subject,
} from "@pr-review-agent/report";
import { type Content, numberReview } from "./content.ts";
import { sanitise } from "./sanitise/index.ts";
import type { RenderSettings, Result } from "./types.ts";

export interface RenderOptions
  extends Partial<RenderSettings>,
    Pick<Subject, "pullNumber" | "supersededBy" | "target"> {
  /** The repository's web address, for links to lines. */
  repoUrl?: string;
}

export interface Rendered {
  body: string;
  /** The numbers of the findings that it shows in full. */
  explained: number[];
}

export function renderContent(content: Content, options: RenderOptions, sanitise: Sanitise): Rendered {
  switch (content.kind) {
    case "review": {
      const { body, shown } = layOutReview({ ...content, ...options }, sanitise);
      const inFull = shown.filter(({ explainedIn }) => explainedIn === undefined);
      return { body, explained: inFull.flatMap(({ number }) => number ?? []) };
    }
    case "description":
      return { body: renderDescription({ ...content, ...options }, sanitise), explained: [] };
    case "answer":
      return { body: renderAnswer({ ...content, ...options }, sanitise), explained: [] };
    case "notice":
      return {
        body: renderNotice({ ...content.notice, handle: options.handle ?? "" }, sanitise),
        explained: [],
      };
  }
}

/** A result as it would be posted on a pull request with no history, and its findings with their numbers. */
export function renderResult(
  result: Exclude<Result, { kind: "notice" }>,
  options: RenderOptions = {},
): { body: string; findings: Finding[] } {
  if (result.kind !== "review") return { body: renderContent(result, options, sanitise).body, findings: [] };
  const { content } = numberReview(result, { highest: 0, open: [], dismissed: [] });
  return { body: renderContent(content, options, sanitise).body, findings: content.findings };
}
