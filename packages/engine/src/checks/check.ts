import type { NewFinding } from "@pr-review-agent/report";
import type { ChangedFile } from "../checkout.ts";

export interface Line {
  line: number;
  text: string;
  added: boolean;
}

export interface ScannedFile extends Pick<ChangedFile, "path" | "status" | "newMode"> {
  /** The head's side of the hunks. */
  lines: Line[];
  added: Line[];
  /** The path as a code span, for a finding's prose. */
  name: string;
  readHead(): Promise<string>;
}

export interface Hit extends Pick<NewFinding, "severity" | "title" | "body" | "line"> {
  /** Tells this cause from others of its check in its file. It holds no line number, and no secret. */
  cause: string;
}

export type Check = (file: ScannedFile) => Hit[] | Promise<Hit[]>;
