import type { Assessment, Description, Finding, Omission, Severity } from "./types.ts";

/** What a renderer knows about a text that it hands over. */
export interface SanitiseContext {
  /** The agent's own name, without the `@`. */
  handle?: string;
  /** Counts the prose fields of one body, from 1. */
  field?: number;
}

/** Makes untrusted Markdown safe to post. The result must be whole blocks, with no fence left open. */
export type Sanitise = (markdown: string, context: SanitiseContext) => string;

export interface Subject {
  /** Left out for a local branch. */
  pullNumber?: number;
  /** The commit that was read, or empty for work that isn't committed. */
  headSha: string;
  commits?: number;
  /** The pull request's present head. It gets a note if it isn't `headSha`. */
  supersededBy?: string;
  /** The ceiling or the turn limit ended the run. */
  stoppedEarly?: boolean;
  omitted?: readonly Omission[];
  /** The agent's own name, without the `@`, for advice on what to type. */
  handle?: string;
  /** A terminal gets no HTML, no length cap, and every location. The default is a comment. */
  target?: "comment" | "terminal";
}

export interface Review extends Subject {
  round?: number;
  findings: readonly Finding[];
  assessment?: Assessment;
  /** This round read only what changed since this commit. */
  sinceSha?: string;
  /** This round's diff was empty, and `findings` are those still open. */
  nothingChanged?: boolean;
  /** Only the built-in checks ran. */
  checksOnly?: boolean;
  /** Findings below it are only counted. */
  minSeverity?: Severity;
  /** `links` and `inline` both show each location, as a permalink if there is a `repoUrl`. The default is `none`. */
  locations?: "none" | "links" | "inline";
  /** The repository's web address, such as `https://github.com/owner/name`. */
  repoUrl?: string;
}

export interface DescriptionReport extends Subject {
  description: Description;
}

export interface AnswerReport extends Subject {
  answer: string;
}

export interface InlineComment {
  finding: Finding;
  handle?: string;
}

export type Task = "review" | "describe" | "ask";

export type EngineFailure = "failed" | "timed_out" | "out_of_tokens" | "could_not_start";

/** `task` is what was asked for, a review unless it says otherwise. */
export type NoticeContent =
  /** `reason` is the sentence of the component that refused. */
  | { kind: "refused"; reason: string; task?: Task }
  /** `status` is the HTTP status from the model's API. */
  | { kind: "failed"; failure: EngineFailure; status?: number; task?: Task }
  | { kind: "queued"; task?: Task }
  | { kind: "help" }
  | { kind: "unknown_findings"; numbers: readonly number[] }
  | { kind: "needs_model" };

export type Notice = NoticeContent & { handle: string };
