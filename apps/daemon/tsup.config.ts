import { copyFile, cp } from "node:fs/promises";
import { defineConfig } from "tsup";

export default defineConfig(({ outDir = "dist" }) => ({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  clean: true,
  // Everything but the native module is bundled, so that the command installs alone.
  noExternal: [/^(?!better-sqlite3$|pg-native$)/],
  external: ["better-sqlite3", "pg-native"],
  loader: { ".md": "text" },
  // Bundled CommonJS modules call require.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  async onSuccess() {
    await cp("skill", `${outDir}/skill`, { recursive: true });
    await copyFile("../../packages/report/dist/index.js", `${outDir}/skill/scripts/report.mjs`);
  },
}));
