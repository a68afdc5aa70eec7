import { setTimeout } from "node:timers/promises";
import { setStage } from "@pr-review-agent/harness/command";
import { type Figure, medianRatio, milliseconds } from "../figure.ts";
import { addSmallRepo, mention, smallPull, startWatching, timeFromPoll } from "./reviews.ts";

const WORKERS = 2;
// With the workers' two, this stays under the 50 reactions that the daemon sends in a minute.
const ROUNDS = 41;

export async function timeToEyes(): Promise<Figure> {
  await using stage = await setStage({
    github: { validate: false },
    model: { script: [{ hang: true }] },
    config: { poll: { min_seconds: 0.5, max_seconds: 0.5 }, worker: { count: WORKERS } },
  });
  const { github, model } = stage;
  const repo = await addSmallRepo(github, "acme/shop");
  await startWatching(stage, 1);
  for (let worker = 0; worker < WORKERS; worker++) mention(await smallPull(repo));
  await model.waitForRequests(WORKERS);

  const headers = { authorization: `token ${github.token("maintainer")}` };
  const bareRequest = async (): Promise<unknown> =>
    (await github.fetch(`${github.apiUrl}/rate_limit`, { headers })).text();
  const [eyes, bare]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    eyes.push(await timeFromPoll(github, await smallPull(repo), "/reactions"));
    // Until the rest of that poll is over.
    await setTimeout(100);
    bare.push(await milliseconds(bareRequest));
  }
  if (model.total.requests !== WORKERS) throw new Error("A worker came free.");
  return {
    name: "from the poll's reply to the 👀, with every worker busy",
    ...medianRatio(eyes, bare),
    unit: "× a bare request",
    target: { atMost: 5 },
  };
}
