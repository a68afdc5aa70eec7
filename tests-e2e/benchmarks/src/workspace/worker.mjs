// Plain JavaScript on the built package, since a TypeScript loader would swell the memory that is measured.
import { openWorkspace } from "@pr-review-agent/workspace";

const workspace = await openWorkspace({ cacheDir: process.argv[2] });

// Sampled, since on Linux the kernel's own peak starts from the parent's.
let peakMb = 0;
const sample = () => {
  peakMb = Math.max(peakMb, process.memoryUsage.rss() / 1e6);
};
setInterval(sample, 10).unref();

process.on("message", async (request) => {
  const start = performance.now();
  const outcome = await workspace.checkout(request).then(
    (checkout) => checkout.dispose().then(() => `${checkout.counted.files} files`),
    (error) => error.cap ?? error.message,
  );
  sample();
  process.send({ outcome, ms: performance.now() - start, peakMb });
});
process.on("disconnect", () => workspace.close());
process.send({});
