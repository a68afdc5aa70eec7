import { describeDatabases } from "@pr-review-agent/harness/support";
import { expect, test } from "vitest";
import { ids, touchedIds, watch } from "./support/watch.ts";

describeDatabases((dialect) => {
  test("an allowed person's mention on anyone's pull request is one trigger, and needs no request but the lists", async () => {
    const { github, repo, poll } = await watch(dialect);
    const pull = await repo.openPull({ user: "stranger", draft: true });
    await poll();
    const { id } = pull.comment("maintainer", "@claude ask why?");
    const before = github.requests.length;
    expect(await poll()).toEqual([
      {
        key: `${repo.id}-1-conversation-${id}`,
        type: "mention",
        pull: { repoId: repo.id, repo: "acme/shop", number: 1 },
        touched: { source: "conversation", id },
        requester: { id: github.user("maintainer").id, login: "maintainer" },
        outsider: false,
        command: { verb: "ask", question: "why?" },
      },
    ]);
    expect(github.requests.length - before).toBe(3);
    pull.comment("stranger", "Thanks");
    expect(await poll()).toEqual([]);
  });

  test("an inline and a conversation comment with the same id are two triggers", async () => {
    const { github, repo, poll } = await watch(dialect);
    const pull = await repo.openPull();
    await poll();
    github.alignCommentIds();
    const { id } = pull.comment("maintainer", "@claude");
    pull.inlineComment("maintainer", "@claude");
    expect((await poll()).map(({ key, touched }) => [key, touched])).toEqual([
      [`${repo.id}-1-conversation-${id}`, { source: "conversation", id }],
      [`${repo.id}-1-inline-${id}`, { source: "inline", id }],
    ]);
  });

  test("every comment that is ignored gets its reason in the log", async () => {
    const { github, repo, poll, settings, reasons } = await watch(dialect, {
      isOwnComment: async (source, id) => source === "conversation" && id === own.id,
    });
    settings.rules.allowlist.push(github.user("helper[bot]").id);
    const [pull, closed] = [await repo.openPull(), await repo.openPull()];
    closed.close();
    await poll();
    const own = pull.comment("maintainer", "@claude");
    pull.comment("helper[bot]", "@claude");
    pull.comment(null, "@claude");
    pull.comment("stranger", "@claude");
    pull.comment("maintainer", "`@claude`");
    repo.openIssue().comment("maintainer", "@claude");
    closed.comment("maintainer", "@claude");
    expect(await poll()).toEqual([]);
    const expected = [
      "bot",
      "closed",
      "deleted_user",
      "no_mention",
      "not_allowed",
      "own_comment",
      "plain_issue",
    ];
    expect(reasons().sort()).toEqual(expected);
  });

  test("a mention counts on a pull request that was opened or reopened after its list was read", async () => {
    const { github, repo, poll } = await watch(dialect);
    const closed = await repo.openPull();
    closed.close();
    await poll();
    github.after({ path: "/pulls" }, async () => {
      closed.reopen();
      closed.comment("maintainer", "@claude");
      (await repo.openPull()).comment("maintainer", "@claude");
    });
    expect(touchedIds(await poll())).toEqual(ids(repo.comments()));
    expect(repo.comments()).toHaveLength(2);
  });

  test("a mention from before the first poll never triggers, though it shares its second or is edited later", async () => {
    const { repo, poll, later } = await watch(dialect);
    const pull = await repo.openPull();
    const older = pull.comment("maintainer", "Nothing yet");
    later();
    const old = pull.comment("maintainer", "@claude");
    await poll();
    const fresh = pull.comment("maintainer", "@claude");
    expect(touchedIds(await poll())).toEqual([fresh.id]);
    later();
    for (const comment of [older, old]) comment.edit("@claude review");
    expect(await poll()).toEqual([]);
  });

  test("a comment triggers once however often it is edited, and its edits cost no lookup", async () => {
    const { github, repo, poll, later } = await watch(dialect);
    const pull = await repo.openPull();
    await poll();
    const comment = pull.comment("maintainer", "@claude");
    expect(await poll()).toHaveLength(1);
    for (const wait of [0, 5000]) {
      later(wait);
      comment.edit(`@claude describe ${wait}`);
      expect(await poll()).toEqual([]);
    }
    expect(github.requestsTo({ kind: "graphql" })).toEqual([]);
  });

  test.each([
    ["its author", "maintainer", 1],
    ["a writer who isn't allowed", "writer", 0],
    ["a bot", "helper[bot]", 0],
    ["a deleted account", null, 0],
  ])("a mention that %s edits in is judged by that editor", async (_, editor, count) => {
    const { repo, poll, later } = await watch(dialect);
    const pull = await repo.openPull();
    await poll();
    const comments = [
      pull.comment("maintainer", "Looks fine"),
      pull.inlineComment("maintainer", "Looks fine"),
    ];
    await poll();
    later();
    for (const comment of comments) comment.edit("@claude dismiss 1", editor);
    expect(await poll()).toHaveLength(2 * count);
  });

  test("an allowed editor can't lend a stranger's comment the right to trigger", async () => {
    const { repo, poll, later } = await watch(dialect);
    const pull = await repo.openPull();
    await poll();
    const comment = pull.comment("stranger", "@claude");
    later();
    comment.edit("@claude review", "maintainer");
    expect(await poll()).toEqual([]);
  });

  test("a text that was put right, or deleted, before its editor was looked up doesn't count", async () => {
    const { github, repo, poll, later } = await watch(dialect);
    const pull = await repo.openPull();
    await poll();
    const [restored, deleted] = pull.seedComments(2, { user: "maintainer" });
    later();
    restored.edit("@claude dismiss 1", "writer");
    deleted.edit("@claude");
    github.after({ path: "/issues/comments" }, () => {
      restored.edit("Looks fine", "maintainer");
      deleted.delete();
    });
    expect(await poll()).toEqual([]);
    expect(github.requestsTo({ kind: "graphql" })).toHaveLength(2);
  });

  test("a comment that was updated without an edit, as a pending review's are, counts on both layouts", async () => {
    for (const layout of ["enterprise", "dotcom"]) {
      const { repo, poll, later } = await watch(dialect, { github: { layout } });
      const pull = await repo.openPull();
      await poll();
      const comment = pull.inlineComment("maintainer", "@claude");
      later();
      comment.touch();
      expect(touchedIds(await poll())).toEqual([comment.id]);
    }
  });

  test("allowing someone doesn't bring their earlier mentions to life", async () => {
    const { github, repo, poll, later, settings } = await watch(dialect);
    const pull = await repo.openPull();
    await poll();
    for (let count = 0; count < 150; count++) pull.comment("newcomer", "@claude", { at: later(1000) });
    await poll();
    settings.rules.allowlist.push(github.user("newcomer").id);
    const { id } = pull.comment("newcomer", "@claude");
    for (const comment of pull.comments().slice(40, 145)) comment.delete();
    expect(touchedIds(await poll())).toEqual([id]);
  });
});
