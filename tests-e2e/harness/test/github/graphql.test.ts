import { expect, test } from "vitest";
import { client, setup, statusOf } from "./setup.ts";

const editors = `query ($ids: [ID!]!) {
  nodes(ids: $ids) { ... on Comment { lastEditedAt editor { login ... on User { databaseId } } } }
}`;

test.each(["enterprise", "dotcom"])("the %s layout tells who last edited a comment", async (layout) => {
  const { github, octokit, advance } = await setup({ layout });
  const pull = await (await github.addRepo("acme/shop")).openPull();
  const comments = [pull.comment("maintainer", "a"), pull.inlineComment("maintainer", "b")];
  advance(5);
  comments[0].touch();
  comments[1].edit("c", "stranger");

  expect((await octokit.graphql(editors, { ids: comments.map(({ nodeId }) => nodeId) })).nodes).toEqual([
    { lastEditedAt: null, editor: null },
    {
      lastEditedAt: "2030-01-01T00:00:05Z",
      editor: { login: "stranger", databaseId: github.user("stranger").id },
    },
  ]);
  expect(github.requests[0].url).toBe(layout === "dotcom" ? "/graphql" : "/api/graphql");
  expect((await octokit.rest.users.getAuthenticated()).data.login).toBe("agent");
});

test("a deleted or hidden comment is null with an error, beside the ones that were found", async () => {
  const { github, octokit } = await setup();
  const [kept, deleted] = (await github.addRepo("acme/shop")).openIssue().seedComments(2);
  const [hidden] = (await github.addRepo("acme/secret", { private: true })).openIssue().seedComments(1);
  deleted.delete();
  const ids = [kept, deleted, hidden].map(({ nodeId }) => nodeId);

  await expect(octokit.graphql(editors, { ids })).rejects.toMatchObject({
    data: { nodes: [{ editor: null }, null, null] },
    errors: [{ type: "NOT_FOUND", path: ["nodes", 1] }, { type: "NOT_FOUND" }],
  });
  await expect(octokit.graphql(editors, { ids: Array(101).fill(kept.nodeId) })).rejects.toThrow(
    "more than 100",
  );
  expect(await statusOf(client(github).graphql(editors, { ids }))).toBe(401);
});

test("a query that the schema rules out is a violation", async () => {
  const { github, octokit } = await setup();
  const query = '{ node(id: "x") { ... on Comment { editor { databaseId } } } }';
  expect(await statusOf(octokit.graphql(query))).toBe(501);
  expect(github.violations.splice(0)).toEqual([expect.stringContaining('"databaseId" on type "Actor"')]);
});
