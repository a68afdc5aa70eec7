import { setStage, until } from "@pr-review-agent/harness/command";
import type { Pull } from "@pr-review-agent/harness/github";
import { type Figure, milliseconds } from "../figure.ts";
import { scratchDatabase } from "../scratch-stores.ts";
import { addSmallRepo, answer, mention, reviewed, roomForMany, smallPull, watchedBy } from "./reviews.ts";

const MODEL_MS = 5000;
const REVIEWS_PER_WORKER = 5;

async function reviewAll(pulls: Pull[]): Promise<void> {
  for (const pull of pulls) mention(pull);
  for (const pull of pulls) await reviewed(pull);
}

/** From a burst of mentions to the last comment, after one review a worker has filled the caches. */
async function pace(processes: number, workersEach: number): Promise<{ perMinute: number; detail: string }> {
  await using database = await scratchDatabase("postgres");
  await using stage = await setStage({
    database: database.location,
    github: { validate: false, limits: false },
    model: { script: [{ answer, delayMs: MODEL_MS }] },
    config: { ...roomForMany, worker: { count: workersEach } },
  });
  const repo = await addSmallRepo(stage.github, "acme/shop");
  const workers = processes * workersEach;
  const pulls: Pull[] = [];
  while (pulls.length < workers * (1 + REVIEWS_PER_WORKER)) pulls.push(await smallPull(repo));
  const daemons = await Promise.all(Array.from({ length: processes }, () => stage.start()));
  await until("the first poll", () => daemons.some(watchedBy));

  await reviewAll(pulls.splice(0, workers));
  const seconds = (await milliseconds(() => reviewAll(pulls))) / 1000;
  return {
    perMinute: (60 * pulls.length) / seconds,
    detail: `${pulls.length} reviews in ${seconds.toFixed(1)} s`,
  };
}

export async function throughput(): Promise<Figure> {
  const [one, many] = [await pace(1, 1), await pace(4, 4)];
  return {
    name: "reviews by 16 workers on 4 processes, with a model that takes 5 s",
    value: many.perMinute / one.perMinute,
    unit: "× one worker's",
    target: { atLeast: 12 },
    detail: `${many.detail} against ${one.detail}; PostgreSQL, and GitHub's limits off`,
  };
}
