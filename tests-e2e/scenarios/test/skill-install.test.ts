import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { reviewAnswer, startCommand } from "@pr-review-agent/harness/command";
import { scratchDir } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";

test("skill install puts the skill under HOME or --dir, and its script runs in an empty folder", async () => {
  const [HOME, cwd] = [await scratchDir(), await scratchDir()];
  const install = (...args) => startCommand(["skill", "install", ...args], { cwd, env: { HOME } }).finished;
  const [own, chosen] = [join(HOME, ".claude/skills/pr-review"), join(cwd, "skills/pr-review")];

  expect(await install()).toMatchObject({ status: 0, stdout: expect.stringContaining(own) });
  expect((await install("--dir", "skills")).status).toBe(0);
  expect(await readFile(join(chosen, "SKILL.md"), "utf8")).toMatch(/^---\nname: pr-review\n/);

  const input = JSON.stringify(reviewAnswer([{ severity: "major", title: "Off by one", body: "It is." }]));
  const options = { cwd: await scratchDir(), env: {}, input, encoding: "utf8" };
  expect(execFileSync(process.execPath, [join(own, "scripts/render.mjs")], options)).toContain(
    "#### 1. Off by one (major)",
  );
});
