import type { Match, RecordedRequest } from "@pr-review-agent/harness/github";
import type { Host } from "../site/host.ts";
import type { Site } from "../site/site.ts";
import { senderOf, targets } from "./github-faults.ts";
import type { StormyModel } from "./model.ts";

/** Calls `strike` whenever a host is at a certain point of its work, until the returned function is called. */
export type Moment = (strike: (host: Host) => void) => () => void;

/** The points at which losing a daemon does the most harm. */
export function worstMoments({ stage, hosts }: Site, model: StormyModel): Record<string, Moment> {
  const onGitHub =
    (side: "before" | "after", match: Match): Moment =>
    (strike) =>
      stage.github[side]({ ...match, times: Infinity }, (request: RecordedRequest) => {
        const host = senderOf(hosts, request);
        if (host) strike(host);
      }).remove;
  const onModel: Moment = (strike) => {
    model.watchers.add(strike);
    return () => model.watchers.delete(strike);
  };
  const shortlyAfter =
    (moment: Moment, ms: number): Moment =>
    (strike) =>
      moment((host) => setTimeout(strike, ms, host));
  const news: Match = { ...targets.poll, when: ({ status }) => status === 200 };
  const pack: Match = { kind: "git", when: ({ body }) => String(body).includes("want ") };

  return {
    "as a poll brings news": shortlyAfter(onGitHub("after", news), 5),
    "at a reaction": onGitHub("before", targets.reaction),
    "in a fetch": onGitHub("after", pack),
    "in a checkout": shortlyAfter(onGitHub("after", pack), 40),
    "while the model thinks": onModel,
    "as the model's answer arrives": shortlyAfter(onModel, 15),
    "as a pull request is read": shortlyAfter(onGitHub("after", targets["pull request"]), 3),
    "between a comment and its stamp": onGitHub("after", targets.comment),
    "between an inline comment and its stamp": onGitHub("after", targets["inline comment"]),
    "as a comment is stamped": shortlyAfter(onGitHub("after", targets.comment), 3),
  };
}
