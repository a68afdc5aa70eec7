import { openStore } from "@pr-review-agent/store";
import { Octokit } from "octokit";
import { createPublisher, migrations } from "../src/index.ts";

const { location, baseUrl, token, settings } = JSON.parse(process.argv[2]);
const store = await openStore({ ...location, migrations: [migrations] });
const publisher = createPublisher({ db: store.db, secrets: () => [token] });
await publisher.post("k", { octokit: new Octokit({ baseUrl, auth: token }), settings });
await store.close();
