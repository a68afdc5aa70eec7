import { execFileSync } from "node:child_process";
import { commandPath } from "@pr-review-agent/harness/command";
import { type Figure, sideBySide, timeRatio } from "../figure.ts";

const node = (...args: string[]): Buffer => execFileSync(process.execPath, args, { env: {} });

export async function run(): Promise<Figure[]> {
  const { help, bare } = await sideBySide(41, {
    help: () => node(commandPath, "--help"),
    bare: () => node("-e", "0"),
  });
  return [
    {
      name: "`--help` against `node -e 0`",
      ...timeRatio(help, bare),
      target: { atMost: 2.5 },
    },
  ];
}
