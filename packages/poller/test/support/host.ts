import { openStore } from "@pr-review-agent/store";
import { createPoller, migrations } from "../../src/index.ts";
import { client } from "./client.ts";

// A poller in a process of its own, which records its triggers in the table `jobs`.
const { location, apiUrl, token, allowlist, leaseSeconds } = JSON.parse(process.argv[2] ?? "");
const store = await openStore({ ...location, migrations: [migrations] });
const octokit = client({ apiUrl, token, fetch });
await createPoller({
  db: store.db,
  clientFor: () => octokit,
  repos: () => ["acme/shop"],
  rules: () => ({ handle: "claude", allowlist }),
  intervals: () => ({ minSeconds: 0.2, maxSeconds: 0.2 }),
  leaseSeconds,
  async onBatch(trx, { triggers }) {
    for (const { key } of triggers) await trx.insertInto("jobs").values({ key }).execute();
  },
}).run(new AbortController().signal);
