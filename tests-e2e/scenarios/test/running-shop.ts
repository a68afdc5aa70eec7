import { setTimeout } from "node:timers/promises";
import { reviewAnswer, until } from "@pr-review-agent/harness/command";
import { openShop, posted, reactions } from "./shop.ts";

export const summaryWrite = { route: "POST /repos/{owner}/{repo}/issues/{issue_number}/comments" };
export const inlineWrite = { route: "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments" };
export const pullRead = { route: "GET /repos/{owner}/{repo}/pulls/{pull_number}" };

export const finding = (title, more = {}) => ({ severity: "major", title, body: "It matters.", ...more });

/** The model's step that reports these findings, each a title or a whole one. */
export const finds = (findings = [], earlier = []) => ({
  answer: reviewAnswer(
    findings.map((one) => (one.title ? one : finding(one))),
    earlier,
  ),
});

/** A model that reads on until it is told to wrap up. */
export const readsUntilWrapUp = (request) =>
  /this is your last turn/.test(request.lastText)
    ? finds(["Found in time"])
    : { read: "cart.js", text: "Reading on. ".repeat(160) };

/** Has the model hold its replies until the returned function is called. */
export function holdModel(model, step = finds()) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(step)));
  model.setScript(() => released);
  return release;
}

export const keyOf = ({ issue, source, id }) => `${issue.repo.id}-${issue.number}-${source}-${id}`;
export const numberedLines = (count, name = "line") =>
  Array.from({ length: count }, (_, index) => `${name} ${index + 1}\n`).join("");

/** A shop with the means to follow a daemon that keeps running. */
export async function watchShop(options = {}) {
  const shop = await openShop({ github: { limits: false }, ...options });

  /** Waits until nothing is being worked on, or is about to be. */
  function idle() {
    const busy = () => `select key from queue_items
      where state = 'claimed' or (state = 'pending' and not_before < ${Date.now() + 25_000})`;
    const isIdle = async () => (await shop.query(busy())).length === 0 || setTimeout(100, false);
    return until("the queue to be idle", isIdle, 110_000);
  }

  async function handled(...touched) {
    await until("the 👀", () => touched.every((one) => reactions(one).includes("eyes")));
    await idle();
  }

  /** Mentions the agent, and gives what came of it. */
  async function ask(pull, words = "review") {
    const [comments, requests] = [posted(pull).length, shop.model.requests.length];
    const mention = pull.comment("maintainer", `@claude ${words}`);
    await handled(mention);
    const replies = posted(pull).slice(comments);
    const sent = shop.model.requests.slice(requests);
    return { mention, key: keyOf(mention), replies, reply: replies[0], sent, prompt: sent[0]?.text };
  }

  async function reload(daemon, settings) {
    await shop.configure(settings);
    const from = daemon.logs.length;
    daemon.child.kill("SIGHUP");
    await daemon.logged("reloaded the config", from);
  }

  const item = async (key) => (await shop.query(`select * from queue_items where key = '${key}'`))[0];
  const runOf = async (key) => (await shop.query(`select * from runs where key = '${key}'`))[0];
  const charged = async (key) =>
    (await shop.ledger()).reduce((sum, row) => (!key || row.key === key ? sum + row.tokens : sum), 0);
  const reservations = () => shop.query("select * from governor_reservations where state = 'open'");
  return { ...shop, idle, handled, ask, reload, item, runOf, charged, reservations };
}

/** The same, with its daemon started. */
export async function runShop(options = {}) {
  const shop = await watchShop(options);
  const daemon = await shop.start();
  return { ...shop, daemon, reload: (settings) => shop.reload(daemon, settings) };
}
