import { findCommand } from "../mentions/command.ts";
import type { Command, Requester, TriggerRules } from "../types.ts";
import type { Candidate, Facts, Ignored, Question } from "./types.ts";

export interface Accepted {
  command: Command;
  outsider: boolean;
}

type Decision = Accepted | Ignored | Question;

function isAllowed(person: Requester, rules: TriggerRules, facts: Facts): boolean | Question {
  if (rules.allowlist.includes(person.id)) return true;
  if (!rules.allowWriters) return false;
  return facts.writers.get(person.id) ?? { needs: "permission", of: person };
}

function decideAutomatic(candidate: Candidate, rules: TriggerRules, facts: Facts): Decision {
  if (candidate.bot && !rules.allowlist.includes(candidate.requester.id)) return { ignored: "bot" };
  const allowed = isAllowed(candidate.requester, rules, facts);
  if (typeof allowed !== "boolean") return allowed;
  if (!allowed && !(candidate.type === "opened" && rules.authors === "anyone"))
    return { ignored: "not_allowed" };
  return { command: { verb: "review", full: false }, outsider: !allowed };
}

function decideMention(candidate: Candidate, rules: TriggerRules, facts: Facts): Decision {
  // Before any parsing, so that a stranger's Markdown costs no time.
  const allowed = isAllowed(candidate.requester, rules, facts);
  if (allowed !== true) return allowed || { ignored: "not_allowed" };

  const { edit } = facts;
  if (edit && "deleted" in edit) return { ignored: "comment_deleted" };
  if (edit?.edited) {
    const editorAllowed = edit.editor !== null && isAllowed(edit.editor, rules, facts);
    if (editorAllowed !== true) return editorAllowed || { ignored: "editor_not_allowed" };
  }
  const command = findCommand(edit?.body ?? candidate.body ?? "", rules.handle);
  if (!command) return { ignored: "no_mention" };
  if (candidate.updatedNode && !edit) return { needs: "edit", node: candidate.updatedNode };
  return { command, outsider: false };
}

/** Says yes or no, or names the one fact that is missing. */
export function decide(candidate: Candidate, rules: TriggerRules, facts: Facts): Decision {
  if (facts.pullIsOpen === false) return { ignored: "closed" };
  const decision = (candidate.type === "mention" ? decideMention : decideAutomatic)(candidate, rules, facts);
  return "command" in decision && !facts.pullIsOpen ? { needs: "pull" } : decision;
}
