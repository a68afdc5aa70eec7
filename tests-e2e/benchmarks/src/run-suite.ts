import { type Figure, isMet } from "./figure.ts";

function row(figure: Figure): string {
  const { name, value, unit, target, detail = "" } = figure;
  const bound = target && ("atMost" in target ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`);
  const verdict = isMet(figure) ? "" : " (missed)";
  return `| ${name} | ${Number(value.toPrecision(3))} ${unit} | ${bound ?? ""}${verdict} | ${detail} |`;
}

const suite: { run(): Promise<Figure[]> } = await import(`./suites/${process.argv[2]}.ts`);
const figures = await suite.run();
console.log("| figure | measured | target | detail |\n|---|---|---|---|");
for (const figure of figures) console.log(row(figure));
console.log(`\nThe suite took ${Math.round(process.uptime())} s.`);
if (!figures.every(isMet)) process.exitCode = 1;
