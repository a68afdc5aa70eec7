// Plain JavaScript on the built package, since a TypeScript loader would swell the memory that is measured.
import { openWorkspace } from "@pr-review-agent/workspace";

const workspace = await openWorkspace({ cacheDir: process.argv[2] });

process.on("message", async (request) => {
  const start = performance.now();
  const outcome = await workspace.checkout(request).then(
    (checkout) => checkout.dispose().then(() => `${checkout.counted.files} files`),
    (error) => error.cap ?? error.message,
  );
  process.send({ outcome, ms: performance.now() - start, peakMb: process.resourceUsage().maxRSS / 1000 });
});
process.on("disconnect", () => workspace.close());
process.send({});
