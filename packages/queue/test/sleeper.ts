import { once } from "node:events";
import { createQueue } from "../src/index.ts";
import { stockKysely } from "./stock.ts";

const { db, dialect } = stockKysely(JSON.parse(process.argv[2]));
const queue = createQueue({ db, dialect, leaseSeconds: 1 });
const claim = await queue.claim();
const held = queue.hold(claim);
const working = setInterval(() => {}, 1000);
const lost = held.signal.aborted || once(held.signal, "abort");

// By its own hand, so that it is never stopped while it holds the lock.
process.kill(process.pid, "SIGSTOP");
await lost;
console.log(JSON.stringify({ mayPost: await held.confirm(), ended: await queue.complete(claim) }));
clearInterval(working);
await db.destroy();
