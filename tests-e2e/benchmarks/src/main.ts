import { fork } from "node:child_process";
import { once } from "node:events";
import { readdir } from "node:fs/promises";
import { availableParallelism, cpus } from "node:os";
import { parse } from "node:path";

const known = (await readdir(new URL("./suites", import.meta.url))).map((file) => parse(file).name);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}"; choose from ${known.join(", ")}.`);
  process.exit(2);
}

const machine = `${process.platform} ${process.arch}, ${availableParallelism()} cores (${cpus()[0]?.model})`;
console.log(`Node ${process.version}, ${machine}`);

// One at a time, each in a process of its own, so that no suite's load, memory or crash touches another.
const failed: string[] = [];
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n## ${name}\n`);
  const [status] = await once(fork(new URL("./run-suite.ts", import.meta.url), [name]), "exit");
  if (status !== 0) failed.push(name);
}
if (failed.length > 0) {
  console.error(`\nMissed a target or crashed: ${failed.join(", ")}.`);
  process.exitCode = 1;
}
