import { expect, onTestFinished, test, vi } from "vitest";
import { sanitise } from "../src/sanitise/index.ts";
import { finding, setup } from "./setup.ts";

vi.mock("../src/sanitise/index.ts", { spy: true });

const findings = ["a", "b", "c"].map((title) => finding(title));

/** Makes every field seem to take a second, and notes whether other work ran since the field before. */
async function withSlowFields() {
  const real = await vi.importActual("../src/sanitise/index.ts");
  const turns = [];
  let [elapsed, othersRan] = [0, true];
  const clock = vi.spyOn(performance, "now").mockImplementation(() => elapsed);
  onTestFinished(() => clock.mockRestore());
  sanitise.mockImplementation((markdown, context) => {
    turns.push(othersRan);
    [elapsed, othersRan] = [elapsed + 1000, false];
    setImmediate(() => (othersRan = true));
    return real.sanitise(markdown, context);
  });
  return turns;
}

test("a lease's heartbeat gets a turn between the slow fields of a body", async () => {
  const { pr, record, post } = await setup("sqlite");
  await record("k", { findings });
  const turns = await withSlowFields();
  await post("k");
  expect(turns).toEqual(Array(6).fill(true));
  expect(pr.comments()[0].body).toContain("Why c matters.");
});

test("a run that isn't posted is sanitised once however often it is shown, until its comment changes", async () => {
  const { pull, publisher, record } = await setup("sqlite");
  await record("k", { findings });
  const turns = await withSlowFields();
  const show = async () => (await publisher.show("k", { handle: "agent" })).body;
  expect(await show()).toBe(await show());
  expect(turns).toEqual(Array(6).fill(true));

  await publisher.dismiss(pull, { numbers: [3] });
  expect(await show()).not.toContain("Why c matters.");
});
