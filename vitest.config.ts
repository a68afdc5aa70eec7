import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import tsconfig from "./tsconfig.base.json" with { type: "json" };

// Packages resolve to their source, as they do for tsc, so a unit test needs no build.
const alias = Object.entries(tsconfig.compilerOptions.paths).map(([find, [source = ""]]) => ({
  find,
  replacement: fileURLToPath(new URL(source, import.meta.url)),
}));

export default defineConfig({
  resolve: { alias },
  test: {
    include: ["{packages,apps,tests-e2e}/*/test/**/*.test.ts"],
    // Many tests wait for a process, so no core is kept free. More than eight would run PostgreSQL out of connections.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Tests that race real processes can lose on a busy runner. The output marks each one that was tried again.
    retry: process.env.CI ? 1 : 0,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
