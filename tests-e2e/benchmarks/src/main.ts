import { readdir } from "node:fs/promises";
import { cpus } from "node:os";
import { parse } from "node:path";
import { type Figure, isMet } from "./figure.ts";

function row(figure: Figure): string {
  const { name, value, unit, target, detail = "" } = figure;
  const bound = target && ("atMost" in target ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`);
  const verdict = isMet(figure) ? "" : " (missed)";
  return `| ${name} | ${Number(value.toPrecision(3))} ${unit} | ${bound ?? ""}${verdict} | ${detail} |`;
}

const known = (await readdir(new URL("./suites", import.meta.url))).map((file) => parse(file).name);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}"; choose from ${known.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} cores`);
for (const name of asked.length > 0 ? asked : known) {
  const suite: { run(): Promise<Figure[]> } = await import(`./suites/${name}.ts`);
  const figures = await suite.run();
  console.log(`\n## ${name}\n\n| figure | measured | target | detail |\n|---|---|---|---|`);
  for (const figure of figures) console.log(row(figure));
  if (!figures.every(isMet)) process.exitCode = 1;
}
