import { expect, test } from "vitest";
import { finding, finds, inlineWrite, numberedLines, runShop } from "../running-shop.ts";

const original = numberedLines(60);
const at = (line) => finding(`On line ${line}`, { path: "new.js", line });
const places = (pull) =>
  pull.inlineComments("agent").map(({ place }) => [place.path, place.line, place.commitId]);

test("inline comments land once on their lines, in a renamed file and a later round, and never get a 422", async () => {
  const shop = await runShop({ files: { "old.js": original }, config: { publish: { locations: "inline" } } });
  const { model, github } = shop;
  const changed = original.replace("line 35", "changed").replace("line 55", "undone later");
  const pull = await shop.openPull({ "old.js": null, "new.js": changed });
  const firstHead = pull.headSha;
  model.setScript([finds([at(35), at(20)])]);
  expect((await shop.ask(pull)).reply).toMatch(/On line 20/);

  // Line 55 is in this round's diff, but no longer in the pull request's; line 33 is the other way round.
  const secondHead = await pull.push({
    "new.js": changed.replace("undone later", "line 55").replace("line 5\n", "fixup\n"),
  });
  model.setScript([finds([at(5), at(33), at(55)])]);
  await shop.ask(pull);

  await pull.push({ "other.js": "more();\n" });
  const rewrite = () => pull.amend({ "other.js": "less();\n" }).then(() => pull.push());
  model.setScript(() => rewrite().then(() => finds([at(36)])));
  expect((await shop.ask(pull)).reply).toMatch(/The head has moved.*On line 36/s);

  expect(places(pull)).toEqual([
    ["new.js", 35, firstHead],
    ["new.js", 5, secondHead],
    ["new.js", 33, secondHead],
  ]);
  expect(github.requestsTo(inlineWrite).map(({ status }) => status)).toEqual([201, 201, 201]);
});

test("a link points at the commit where its finding was found, in a later round too", async () => {
  const shop = await runShop({
    config: { publish: { locations: "links" } },
    model: { script: [finds([at(2)]), finds([at(3)])] },
  });
  const pull = await shop.openPull({ "new.js": original });
  const link = (sha, line) => `(${shop.github.gitUrl}/acme/shop/blob/${sha}/new.js#L${line})`;
  const firstHead = pull.headSha;
  expect((await shop.ask(pull)).reply).toContain(link(firstHead, 2));

  await pull.push({ "new.js": `fixup\n${original}` });
  const { reply } = await shop.ask(pull);
  expect(reply).toContain(link(firstHead, 2));
  expect(reply).toContain(link(pull.headSha, 3));
  expect(pull.inlineComments()).toEqual([]);
});
