import { writeFileSync } from "node:fs";
import { openWorkspace } from "../../src/index.ts";

// Checks each request out in turn, writes the last tree's path to a file, and then stays until it is killed.
const { cacheDir, requests, report } = JSON.parse(process.argv[2]);
const workspace = await openWorkspace({ cacheDir });
let path = "";
for (const request of requests) {
  const checkout = await workspace.checkout(request);
  path = checkout.path;
  await checkout.dispose();
}
writeFileSync(report, path);
setInterval(() => {}, 1000);
