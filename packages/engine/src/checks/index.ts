import { createHash } from "node:crypto";
import type { NewFinding } from "@pr-review-agent/report";
import { type ChangedFile, type Checkout, numberLines } from "../checkout.ts";
import { findInTree, readText, splitLines } from "../tree.ts";
import { hiddenDiffs } from "./attributes.ts";
import { bidiControls } from "./bidi.ts";
import type { Check, ScannedFile } from "./check.ts";
import { conflictMarkers } from "./conflict-markers.ts";
import { credentials } from "./credentials.ts";
import { focusedTests } from "./focused-tests.ts";
import { escapingSymlinks } from "./symlinks.ts";
import { privilegedCheckouts } from "./workflows.ts";

// The names are part of the fingerprints, which are stored.
const checks: Record<string, Check> = {
  credential: credentials,
  conflict: conflictMarkers,
  bidi: bidiControls,
  symlink: escapingSymlinks,
  attributes: hiddenDiffs,
  workflow: privilegedCheckouts,
  focus: focusedTests,
};

const mostPerCheckAndFile = 10;

async function readHead(root: string, path: string): Promise<string> {
  const file = await findInTree(root, path);
  return file?.isFile ? readText(file) : "";
}

function toScan({ path, status, newMode, hunks }: ChangedFile, root: string): ScannedFile {
  const lines = hunks
    .flatMap(numberLines)
    .flatMap(({ line, mark, text }) =>
      line ? [{ line, text: text.replace(/\r$/, ""), added: mark === "+" }] : [],
    );
  const name = `\`${path.replace(/[`\p{Cc}]/gu, "?")}\``;
  return {
    path,
    status,
    newMode,
    lines,
    added: lines.filter(({ added }) => added),
    name,
    readHead: () => readHead(root, path),
  };
}

async function scan(files: readonly ChangedFile[], root: string): Promise<NewFinding[]> {
  const findings: NewFinding[] = [];
  for (const changed of files.filter(({ status }) => status !== "deleted")) {
    const file = toScan(changed, root);
    for (const [name, check] of Object.entries(checks)) {
      const hits = (await check(file)).slice(0, mostPerCheckAndFile);
      for (const [index, { cause, ...hit }] of hits.entries()) {
        const nth = hits.slice(0, index).filter((other) => other.cause === cause).length;
        // By the name that it has on the base's side, so that a rename keeps its findings.
        const identity = JSON.stringify([changed.oldPath ?? changed.path, cause, nth]);
        const fingerprint = `${name}-${createHash("sha256").update(identity).digest("hex").slice(0, 16)}`;
        findings.push({ ...hit, path: file.path, fingerprint });
      }
    }
  }
  return findings;
}

/** Without the whole change: this round's findings, and the earlier ones that still hold. */
async function scanIncrement(checkout: Checkout, open: readonly NewFinding[]): Promise<NewFinding[]> {
  const found = await scan(checkout.files, checkout.path);
  for (const { severity, title, body, path, line, fingerprint } of open) {
    if (!fingerprint || !path || found.some((finding) => finding.fingerprint === fingerprint)) continue;
    const touched = checkout.files.find((file) => file.path === path || file.oldPath === path);
    if (!touched) {
      found.push({ severity, title, body, path, line, fingerprint });
      continue;
    }
    const lines = splitLines(await readHead(checkout.path, touched.path)).map((text) => `+${text}`);
    const again = await scan([{ ...touched, hunks: [{ newStart: 1, heading: "", lines }] }], checkout.path);
    found.push(...again.filter((finding) => finding.fingerprint === fingerprint));
  }
  return found;
}

/**
 * Every finding of the built-in checks whose cause the pull request holds, in an incremental round too.
 * `open`, the earlier findings, is needed only if the whole change is too large to be read.
 */
export async function runChecks(checkout: Checkout, open: readonly NewFinding[] = []): Promise<NewFinding[]> {
  if (!checkout.range.incremental) return scan(checkout.files, checkout.path);
  const whole = await checkout.wholeChange().catch((error) => {
    if (error?.name !== "TooLargeError") throw error;
  });
  return whole ? scan(whole, checkout.path) : scanIncrement(checkout, open);
}
