import { type Accepted, decide } from "../classify/decide.ts";
import type { Candidate, Facts, Ignored } from "../classify/types.ts";
import { GitHubError, toFailure } from "../errors.ts";
import { canWrite, isPullOpen, readEdit } from "../github/lookups.ts";
import { yieldedKeys } from "../store/triggers.ts";
import type { Undecided } from "../store/waiting.ts";
import type { Requester, Trigger } from "../types.ts";
import { type Poll, pullRef, unlessIgnored } from "./context.ts";

export interface Judged {
  triggers: Trigger[];
  undecided: Undecided[];
}

type PermissionLookup = (person: Requester) => Promise<boolean>;

/** Never kept beyond one list, so a permission that is taken away stops counting at once. */
function oncePerPerson({ api, repo }: Poll): PermissionLookup {
  const answers = new Map<number, Promise<boolean>>();
  return (person) => {
    const answer = answers.get(person.id) ?? canWrite(api, repo.name, person);
    answers.set(person.id, answer);
    return answer;
  };
}

async function settle(
  poll: Poll,
  candidate: Candidate,
  facts: Facts,
  permission: PermissionLookup,
): Promise<Accepted | Ignored> {
  const { api, options, repo, rules } = poll;
  const { touched, key } = candidate;
  if (touched.source !== "pull" && (await options.isOwnComment?.(touched.source, touched.id))) {
    return { ignored: "own_comment" };
  }
  // The commit would drop it too, but only after the lookups.
  if (candidate.updatedNode && (await yieldedKeys(options.db, [key])).has(key))
    return { ignored: "already_triggered" };

  for (;;) {
    const decision = decide(candidate, rules, facts);
    if (!("needs" in decision)) return decision;
    if (decision.needs === "permission") facts.writers.set(decision.of.id, await permission(decision.of));
    else if (decision.needs === "edit") facts.edit = await readEdit(api, decision.node);
    else facts.pullIsOpen = await isPullOpen(api, repo.name, candidate.number);
  }
}

/** A candidate whose lookup fails is undecided, and holds up no other. `open` has the pull requests known to be open. */
export async function judge(poll: Poll, candidates: Candidate[], open: ReadonlySet<number>): Promise<Judged> {
  const permission = oncePerPerson(poll);
  const outcomes = await Promise.allSettled(
    candidates.map((candidate) => {
      // One that is known as closed may have been reopened since its list was read.
      const facts = { writers: new Map(), pullIsOpen: open.has(candidate.number) || undefined };
      return settle(poll, candidate, facts, permission);
    }),
  );

  const judged: Judged = { triggers: [], undecided: [] };
  for (const [index, outcome] of outcomes.entries()) {
    const candidate = candidates[index] as Candidate;
    if (outcome.status === "rejected") {
      if (!(outcome.reason instanceof GitHubError)) throw outcome.reason;
      const failure = toFailure(outcome.reason);
      poll.options.log?.warn({ key: candidate.key, error: failure.message }, "a trigger waits for a lookup");
      judged.undecided.push({ candidate, failure });
    } else if ("ignored" in outcome.value) {
      unlessIgnored(poll, candidate, outcome.value);
    } else {
      const { key, type, number, touched, requester, headSha } = candidate;
      const pull = pullRef(poll, number);
      judged.triggers.push({
        key,
        type,
        pull,
        touched,
        requester,
        ...outcome.value,
        ...(headSha && { headSha }),
      });
    }
  }
  return judged;
}
