import { until } from "@pr-review-agent/harness/command";
import { expect, test } from "vitest";
import { keyOf, pullRead, watchShop } from "../running-shop.ts";
import { posted, reactions } from "../shop.ts";

test("a recorded review is posted although more daemons die over it than a review has attempts", async () => {
  const shop = await watchShop({ config: { queue: { max_attempts: 1 } } });
  const pull = await shop.openPull();
  const mention = pull.comment("maintainer", "@claude review");
  const headCheck = shop.github.fail(
    { ...pullRead, when: () => shop.model.requests.length > 0 },
    { kind: "hang" },
  );
  const daemon = shop.spawn(["daemon", "start"]);
  await until("the post to begin", () => headCheck.hits > 0);
  await daemon.stop("SIGKILL");
  await shop.query("update queue_items set lease_until = 0 where state = 'claimed'");
  await shop.once();

  expect(await shop.item(`post-${keyOf(mention)}`)).toMatchObject({ state: "done", attempts: 1 });
  expect(posted(pull)).toHaveLength(1);
  expect(reactions(mention)).toEqual(["eyes"]);
});
