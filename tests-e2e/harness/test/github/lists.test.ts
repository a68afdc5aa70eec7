import { expect, test } from "vitest";
import { setup, shop } from "./setup.ts";

const bodies = ({ data }) => data.map(({ body }) => body);
const numbers = ({ data }) => data.map(({ number }) => number);

test.each([
  ["issues", (pull, body) => pull.comment("maintainer", body)],
  ["pulls", (pull, body) => pull.inlineComment("maintainer", body)],
])("the comments of %s go by id unless sorted, and since looks at the update", async (kind, write) => {
  const { github, octokit, advance } = await setup();
  const pull = await (await github.addRepo("acme/shop")).openPull();
  const [a] = ["a", "b", "c"].map((body) => {
    advance(1);
    return write(pull, body);
  });
  advance(1);
  a.edit("A");
  const list = async (query) => bodies(await octokit.request(`GET /repos/acme/shop/${kind}/comments`, query));

  expect(await list({ direction: "desc" })).toEqual(["A", "b", "c"]);
  expect(await list({ sort: "created", direction: "desc" })).toEqual(["c", "b", "A"]);
  expect(await list({ sort: "updated", direction: "asc" })).toEqual(["b", "c", "A"]);
  expect(await list({ since: "2030-01-01T00:00:03Z" })).toEqual(["A", "c"]);
  expect(await list({ since: "2030-01-01T00:00:03.001Z" })).toEqual(["A"]);
});

test("pages hold 30 by default and 100 at most, and link to the repository by its id", async () => {
  const { github, octokit } = await setup();
  const repo = await github.addRepo("acme/shop");
  repo.openIssue().seedComments(250);
  const list = octokit.rest.issues.listCommentsForRepo;

  expect((await list(shop)).data).toHaveLength(30);
  const second = await list({ ...shop, per_page: 500, page: 2 });
  expect(second.data).toHaveLength(100);
  const url = `${github.apiUrl}/repositories/${repo.id}/issues/comments?per_page=500&page=`;
  expect(second.headers.link).toBe(
    `<${url}1>; rel="prev", <${url}3>; rel="next", <${url}3>; rel="last", <${url}1>; rel="first"`,
  );
  const all = await octokit.paginate(list, { ...shop, per_page: 100 });
  expect(all.map(({ id }) => id)).toEqual(repo.comments().map(({ id }) => id));
});

test("a deletion between two pages shifts an entry out of sight, as on GitHub", async () => {
  const { github, octokit } = await setup();
  const [first] = (await github.addRepo("acme/shop")).openIssue().seedComments(4, { body: String });
  github.before({ query: { page: "2" } }, () => first.delete());
  const data = await octokit.paginate(octokit.rest.issues.listCommentsForRepo, { ...shop, per_page: 2 });
  expect(bodies({ data })).toEqual(["0", "1", "3"]);
});

test("only the conversation list has plain issues, and a pull request's lists have only its own", async () => {
  const { github, octokit } = await setup();
  const repo = await github.addRepo("acme/shop");
  repo.openIssue().comment("stranger", "on the issue");
  for (const pull of [await repo.openPull(), await repo.openPull()]) {
    pull.comment("stranger", `on ${pull.number}`);
    pull.inlineComment("stranger", `in ${pull.number}`);
  }
  const { issues, pulls } = octokit.rest;

  const { data } = await issues.listCommentsForRepo(shop);
  expect(data.map((comment) => comment.html_url.split("/")[5])).toEqual(["issues", "pull", "pull"]);
  expect(bodies(await issues.listComments({ ...shop, issue_number: 2 }))).toEqual(["on 2"]);
  expect(bodies(await pulls.listReviewComments({ ...shop, pull_number: 3 }))).toEqual(["in 3"]);
  expect(numbers(await pulls.list(shop))).toEqual([3, 2]);
  await expect(pulls.get({ ...shop, pull_number: 1 })).rejects.toMatchObject({ status: 404 });
});

test("pull requests are the open ones, newest first, but sorting by update is ascending", async () => {
  const { github, octokit, advance } = await setup();
  const repo = await github.addRepo("acme/shop");
  const [one, two, three] = [await repo.openPull(), await repo.openPull(), await repo.openPull()];
  for (const change of [() => three.label("wip"), () => two.markMerged(), () => one.comment(null, "hello")]) {
    advance(1);
    change();
  }
  const list = (query) => octokit.rest.pulls.list({ ...shop, ...query });

  expect(numbers(await list({}))).toEqual([3, 1]);
  expect((await list({ state: "all", sort: "updated" })).data).toMatchObject([
    { number: 3, labels: [{ name: "wip" }] },
    { number: 2, state: "closed", merged_at: "2030-01-01T00:00:02Z" },
    { number: 1, updated_at: "2030-01-01T00:00:03Z" },
  ]);
  two.reopen();
  expect(numbers(await list({ sort: "updated", direction: "desc" }))).toEqual([2, 1, 3]);
});

test("deleted accounts and forks are null", async () => {
  const { github, octokit } = await setup();
  const repo = await github.addRepo("acme/shop");
  const pull = await repo.openPull({ user: null, fork: "deleted" });
  await repo.openPull({ user: "helper[bot]", fork: true, draft: true });
  const { id } = pull.comment(null, "hello");

  expect((await octokit.rest.pulls.list(shop)).data).toMatchObject([
    { user: { type: "Bot" }, draft: true, head: { repo: { full_name: "helper[bot]/shop", fork: true } } },
    { user: null, head: { repo: null } },
  ]);
  expect((await octokit.rest.pulls.get({ ...shop, pull_number: 1 })).data.user).toBeNull();
  expect((await octokit.rest.issues.getComment({ ...shop, comment_id: id })).data.user).toBeNull();
});
