import type { NewRun, Pull, Touched } from "@pr-review-agent/publisher";
import type { NoticeContent } from "@pr-review-agent/report";
import type { Tables } from "../records.ts";
import { laneOf, postItem, reactItem, reactionLaneOf } from "./jobs.ts";

/** Who is being answered, and where. */
export type Audience = Required<Omit<NewRun, "result">>;

/** The 😕 that ends a request which gets no comment. */
export async function queueConfusion(
  { queue }: Tables,
  { key, pull, touched }: { key: string; pull: Pull; touched: readonly Touched[] },
): Promise<void> {
  for (const place of touched) await queue.add(reactItem(key, pull, place, "confused"));
}

/** Records a result and queues its post. From the commit on, it can't be lost. */
export async function queueResult(
  tables: Tables,
  audience: Audience,
  result: NewRun["result"],
): Promise<void> {
  const { key, pull, touched } = audience;
  const { status } = await tables.publisher.record({ ...audience, result });
  const lane = result.kind === "notice" ? reactionLaneOf(pull) : laneOf(pull);
  if (status === "recorded")
    await tables.queue.add(postItem({ job: "post", runKey: key, pull, touched }, lane));
  if (status === "refused") await queueConfusion(tables, audience);
}

export const noticeKey = (triggerKey: string, kind: NoticeContent["kind"]): string => `${triggerKey}-${kind}`;

/** A trigger gets each kind of notice once, since the two make its key. */
export function queueNotice(tables: Tables, audience: Audience, notice: NoticeContent): Promise<void> {
  return queueResult(
    tables,
    { ...audience, key: noticeKey(audience.key, notice.kind) },
    { kind: "notice", notice },
  );
}
