import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { commandPath, startCommand } from "@pr-review-agent/harness/command";
import { needs, scratchDir } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";

const isRoot = process.getuid() === 0;

async function machine() {
  const config = `
github: { repos: [acme/shop], api_url: "https://127.0.0.1:2" }
triggers: { allowlist: [1001] }
engine: { kind: api, model: some-model, base_url: "http://127.0.0.1:2", api_key_env: MODEL_KEY }`;
  const home = await scratchDir({ "my config.yaml": config });
  const launch = { cwd: home, env: { HOME: home, GITHUB_TOKEN: "made-up-token" } };
  const install = (...more) =>
    startCommand(["service", "install", "--config", "my config.yaml", "--dir", "units", ...more], launch)
      .finished;
  return {
    home,
    install,
    unit: join(home, "units/pr-review-agent.service"),
    secrets: join(home, "units/pr-review-agent.env"),
  };
}

test("it writes a unit and an empty file for the secrets, and loses no edit to either", async () => {
  const { home, install, unit, secrets } = await machine();
  const printed = await install("--print");
  expect(existsSync(unit)).toBe(false);

  const { status, stdout, stderr } = await install();
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Nothing was started.*enable --now/s)]);
  expect(stderr.includes("will run as root")).toBe(isRoot);
  expect(existsSync(join(home, ".cache/pr-review-agent"))).toBe(isRoot);
  expect(await readFile(unit, "utf8")).toBe(printed.stdout);
  expect(printed.stdout).toContain(`"${commandPath}" "--config" "${home}/my config.yaml" "daemon" "start"\n`);
  expect(printed.stdout).toContain(`EnvironmentFile=${secrets}\n`);
  expect(printed.stdout).toMatch(/^RestartPreventExitStatus=.*3$/m);
  expect(printed.stdout).not.toContain("made-up-token");
  expect(await readFile(secrets, "utf8")).toContain("\nGITHUB_TOKEN=\nMODEL_KEY=\n");
  expect((await stat(secrets)).mode & 0o777).toBe(0o600);

  await writeFile(secrets, "GITHUB_TOKEN=filled-in\n");
  await writeFile(unit, "# edited\n");
  expect(await install()).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
  expect((await install("--force")).status).toBe(0);
  expect(await readFile(unit, "utf8")).toBe(printed.stdout);
  expect(await readFile(secrets, "utf8")).toBe("GITHUB_TOKEN=filled-in\n");
});

test("the secrets can go to a file of one's own choice", async () => {
  const { home, install, unit } = await machine();
  await install("--secrets", "private/agent.env");
  expect(await readFile(unit, "utf8")).toContain(`EnvironmentFile=${home}/private/agent.env\n`);
  expect(existsSync(join(home, "private/agent.env"))).toBe(true);
});

test("an account that can't run the daemon is refused", async () => {
  const { install, unit } = await machine();
  expect((await install("--run-as", "no-such-account")).status).toBe(2);
  // The scratch folder is its maker's alone.
  expect((await install("--run-as", "nobody")).stderr).toMatch(
    isRoot ? /nobody can't read/ : /run this as root/,
  );
  expect(existsSync(unit)).toBe(false);
});

test.runIf(needs("systemd-analyze"))("the unit passes systemd-analyze verify", async () => {
  const { install, unit } = await machine();
  await install();
  const { status, stderr } = spawnSync(needs("systemd-analyze"), ["verify", unit], {
    env: {},
    encoding: "utf8",
  });
  expect({ status, complaints: stderr.match(/.*pr-review-agent.*/g) }).toEqual({
    status: 0,
    complaints: null,
  });
});
