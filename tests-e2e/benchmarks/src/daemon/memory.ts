import { setStage } from "@pr-review-agent/harness/command";
import type { Pull } from "@pr-review-agent/harness/github";
import { type Figure, median } from "../figure.ts";
import { addSmallRepo, answer, mention, reviewed, roomForMany, smallPull, startWatching } from "./reviews.ts";
import { usageOf } from "./usage.ts";

const REVIEWS = 1000;
const BATCH = 10;
// Resident memory rises and falls with each collection, so a figure is the median of the samples up to its mark.
const SAMPLES = 5;

/** Each pull request is opened, reviewed and closed, and the next batch is opened while one is reviewed. */
export async function memoryGrowth(): Promise<Figure> {
  await using stage = await setStage({
    github: { validate: false, limits: false, keepRequests: 1 },
    model: { script: [{ answer }], keepRequests: 1 },
    config: roomForMany,
  });
  const repo = await addSmallRepo(stage.github, "acme/shop");
  const daemon = await startWatching(stage, 1);
  async function openBatch(): Promise<Pull[]> {
    const pulls: Pull[] = [];
    while (pulls.length < BATCH) pulls.push(await smallPull(repo));
    return pulls;
  }

  const samples: number[] = [];
  for (let pulls = await openBatch(); samples.length < REVIEWS / BATCH; ) {
    for (const pull of pulls) mention(pull);
    const [next] = await Promise.all([openBatch(), ...pulls.map(reviewed)]);
    for (const pull of pulls) pull.close();
    samples.push((await usageOf(daemon)).mb);
    pulls = next;
  }
  const after = (reviews: number): number => median(samples.slice(0, reviews / BATCH).slice(-SAMPLES));
  const course = [100, 250, 500, 750, 1000].map(
    (reviews) => `${after(reviews).toFixed(0)} MB after ${reviews}`,
  );
  return {
    name: "memory after 1,000 reviews",
    value: after(1000) / after(100),
    unit: "× that after 100",
    target: { atMost: 1.2 },
    detail: `resident: ${course.join(", ")}; peak ${Math.max(...samples).toFixed(0)} MB`,
  };
}
