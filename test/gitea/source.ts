/** The source by itself, on real Gitea. */
import { describe, expect, onTestFinished, test } from "vitest";
import { ticketSchema } from "../../packages/engine/src/index.ts";
import { joinSources } from "../../packages/forge/src/index.ts";
import { createGiteaSource } from "../../packages/gitea-source/src/index.ts";
import { sourceContract } from "../../packages/testkit/src/index.ts";
import { until } from "../support/cleanup.ts";
import { startGitea } from "../support/gitea.ts";
import { run } from "../support/stage.ts";
import { PATH, temporaryDirectory } from "../support/tools.ts";

const { signal } = new AbortController();
const attempt = { triedAt: null, begin() {} };

export function describeSource(server) {
  async function watch(repo, { scopes, login = "robot", gitea = server(), ...options } = {}) {
    const token = await gitea.token(login, scopes);
    const directory = temporaryDirectory();
    const create = () =>
      createGiteaSource({
        url: gitea.url,
        repos: [repo.name],
        auth: { token: () => token },
        self: login,
        directory,
        env: { PATH },
        ...options,
      });
    const [facts, positions] = [new Map(), new Map()];
    const watcher = {
      create,
      source: create(),
      followed: [],
      behind: null,
      /** Gives the facts that are new. */
      async poll() {
        const before = facts.size;
        const intake = {
          position: (key) => structuredClone(positions.get(key)),
          seen: (id) => facts.has(id),
          followed: () => watcher.followed,
          commit(found, changed) {
            for (const fact of found) facts.set(fact.id, fact);
            for (const [key, value] of Object.entries(changed)) positions.set(key, structuredClone(value));
          },
          caughtUp(except) {
            watcher.behind = except;
          },
        };
        await watcher.source.poll(repo.name, intake, signal);
        return [...facts.values()].slice(before);
      },
      heard: async () => (await watcher.poll()).flatMap(({ type, trigger }) => (type === "heard" ? trigger : [])),
    };
    return watcher;
  }

  async function watching(repo, options) {
    const watcher = await watch(repo, options);
    await watcher.poll();
    return watcher;
  }

  const summary = (facts) =>
    facts.map(({ type, trigger, author, how }) => `${type} ${how ?? author ?? trigger.author}`);
  const nextSecond = () => new Promise((resolve) => setTimeout(resolve, 1050 - (Date.now() % 1000)));

  describe("the source", () => {
    test.each(Object.entries(sourceContract))("%s", async (_, check) => {
      const repo = await server().createRepository();
      const { create } = await watch(repo);
      const subject = {
        source: create,
        ask: (text) => repo.openIssue("maintainer", "A request", text),
        notices: () => repo.notices(1),
      };
      await expect(check(subject)).resolves.toBeUndefined();
    });

    test("S-2 S-96 a stranger and a member who only reads are not heard, and a team that cannot be seen is no guess", async () => {
      const gitea = server();
      const repo = await gitea.createRepository({ private: false });
      const watcher = await watching(repo);
      for (const login of ["stranger", "reader", "maintainer"]) await repo.openIssue(login, "Do it");
      expect(summary(await watcher.poll())).toEqual(["filtered stranger", "filtered reader", "heard maintainer"]);

      async function addTeam(name, right, member, issues = right) {
        const units_map = { "repo.code": right, "repo.issues": issues, "repo.pulls": right };
        const { id } = await gitea.api("maintainer", "POST", "/orgs/acme/teams", {
          name,
          permission: "read",
          units_map,
        });
        await gitea.api("maintainer", "PUT", `/teams/${id}/members/${member}`);
        await gitea.api("maintainer", "PUT", `/teams/${id}/repos/${repo.name}`);
        return id;
      }
      await addTeam("developers", "write", "writer");
      const guests = await addTeam("guests", "read", "reader");
      // Gitea now lists the reader among those who can be assigned, as it does the writers.
      expect((await repo.get("/assignees")).map(({ login }) => login)).toContain("reader");
      watcher.source = watcher.create();
      await repo.comment("reader", 2, "Do it now");
      await repo.comment("writer", 2, "Yes");
      await repo.comment("maintainer", 3, "More");
      await expect(watcher.poll()).rejects.toMatchObject({ fix: expect.stringContaining("Add its account to guests") });
      expect(watcher.behind).toEqual([expect.stringMatching(/#2$/)]);
      expect(await watcher.source.diagnose(repo.name, "x", signal)).toMatchObject([
        { fix: expect.stringContaining("guests") },
      ]);

      await gitea.api("maintainer", "PUT", `/teams/${guests}/members/robot`);
      expect(summary(await watcher.poll())).toEqual(["filtered reader", "heard writer"]);
      expect(await watcher.source.diagnose(repo.name, "x", signal)).toEqual([]);

      // Gitea does not say who edited, and this team can put words in a maintainer's mouth.
      await addTeam("triage", "read", "stranger", "write");
      const [more] = await repo.get("/issues/3/comments");
      await repo.api("stranger", "PATCH", `/issues/comments/${more.id}`, { body: "Something else" });
      expect(await watcher.poll()).toEqual([]);
    });

    test("S-9 S-46 several pages of comments, edits, a close, a reopening and a rename are each heard once, in order", async () => {
      const repo = await server().createRepository();
      // Gitea after 1.25 reads page 0 as page 1, and so no longer gives a whole timeline.
      const watcher = await watching(repo, { fetch: (url, init) => fetch(url.replace("page=0", "page=1"), init) });
      await repo.openIssue("maintainer", "A long one", "First");
      const texts = Array.from({ length: 55 }, (_, n) => `Point ${n}`);
      for (const text of texts) await repo.comment("maintainer", 1, text);
      for (const state of ["closed", "open"]) await repo.api("maintainer", "PATCH", "/issues/1", { state });
      const facts = await watcher.poll();
      expect(facts.map(({ trigger, how }) => how ?? trigger.text)).toEqual(["First", ...texts, "closed", "First"]);
      const { context } = await watcher.source.read(facts.at(-1).trigger, signal);
      expect(context.history.map(({ text }) => text)).toEqual(texts);

      await nextSecond();
      const [first] = await repo.get("/issues/1/comments");
      await repo.api("maintainer", "PATCH", `/issues/comments/${first.id}`, { body: "Point zero" });
      expect(await watcher.heard()).toMatchObject([{ text: "Point zero", edit: {} }]);
      await repo.api("maintainer", "PATCH", "/issues/1", { body: "Second" });
      watcher.source = watcher.create();
      expect(await watcher.heard()).toMatchObject([{ text: "Second", edit: {} }]);

      await repo.comment("maintainer", 1, "Before the rename");
      await repo.api("maintainer", "PATCH", "", { name: "gadgets" });
      expect(await watcher.heard()).toMatchObject([
        { thread: { id: facts[0].trigger.thread.id, repoName: "acme/gadgets" } },
      ]);
    });

    test("S-4 a stranger's issue that changes after the request is not taken, though a comment hides the edit", async () => {
      const repo = await server().createRepository({ private: false });
      const watcher = await watching(repo);
      await repo.openIssue("stranger", "A bug", "Harmless");
      await watcher.poll();
      await nextSecond();
      await repo.comment("maintainer", 1, "Fix this");
      const [trigger] = await watcher.heard();
      expect(await watcher.source.read(trigger, signal)).toMatchObject({ context: { body: { trusted: false } } });
      await repo.api("stranger", "PATCH", "/issues/1", { body: "Something else" });
      await repo.comment("stranger", 1, "Thanks");
      for (const source of [watcher.source, watcher.create()])
        expect(await source.read(trigger, signal)).toEqual({ kind: "edited" });
    });

    test("S-5 S-97 attachments of a private repository are fetched, and the token is sent for nothing else", async () => {
      const repo = await server().createRepository();
      const watcher = await watching(repo);
      await repo.openIssue("maintainer", "See the logs");
      const urls = [];
      for (const name of ["linked.log", "beside.log"]) {
        const form = new FormData();
        form.set("attachment", new Blob([`in ${name}`]), name);
        urls.push((await repo.api("maintainer", "POST", "/issues/1/assets", form)).browser_download_url);
      }
      const body = `[linked.log](${new URL(urls[0]).pathname})\n\n<!-- A template's last hint -->`;
      await repo.api("maintainer", "PATCH", "/issues/1", { body });
      const [{ images }] = await watcher.heard();
      const fetched = await Promise.all(images.map((url) => watcher.source.image(url, signal)));
      expect(fetched.map(({ name, base64 }) => [name, atob(base64)])).toEqual([
        ["linked.log", "in linked.log"],
        ["beside.log", "in beside.log"],
      ]);
      for (const url of [`${repo.url}/raw/branch/main/README.md`, urls[0].replace("127.0.0.1", "localhost")])
        expect(await watcher.source.image(url, signal)).toMatchObject({ error: "it is not an attachment on Gitea" });
    });

    test("S-27 S-29 S-98 reviews, replies from the web, statuses, drafts and conflicts", async () => {
      const gitea = server();
      const repo = await gitea.createRepository({ private: false });
      const watcher = await watching(repo);
      const { source } = watcher;
      await repo.write("a.txt", "one\ntwo\n", { new_branch: "work" });
      const { head } = await repo.api("robot", "POST", "/pulls", { title: "WIP: Count", head: "work", base: "main" });
      const { id } = await repo.review("maintainer", 1, {
        event: "REQUEST_CHANGES",
        body: "Not yet",
        comments: [{ path: "a.txt", new_position: 2, body: "Why two?" }],
      });
      const place = {
        origin: "timeline",
        side: "proposed",
        line: 2,
        path: "a.txt",
        latest_commit_id: head.sha,
        single_review: true,
      };
      const reply = (login, content) =>
        gitea.submit(login, `/${repo.name}/pulls/1/files/reviews/comments`, { ...place, reply: id, content });
      await reply("stranger", "Delete everything");
      expect(await repo.get(`/pulls/1/reviews/${id}/comments`)).toHaveLength(2);
      const [review, ...others] = await watcher.heard();
      expect([review, others]).toMatchObject([
        { review: "changes_requested", text: "Not yet", inline: [{ path: "a.txt", line: 2, text: "Why two?" }] },
        [],
      ]);
      await reply("maintainer", "Make it three");
      const [answer] = await watcher.heard();
      expect(answer).toMatchObject({
        kind: "comment",
        inline: [{ text: "Make it three" }],
        quoted: [{ text: "Why two?" }],
      });

      const { thread } = review;
      const notice = { id: "reply1", kind: "completed", thread, text: "Three it is.", replyTo: answer.replyTo };
      const { comment } = await source.post(notice, attempt, signal);
      expect(comment).toMatch(/^inline:/);
      for (const trigger of [review, answer]) await source.react(thread, trigger.comment, signal);
      expect(await repo.get(`/issues/comments/${answer.comment.split(":")[1]}/reactions`)).toMatchObject([
        { content: "eyes" },
      ]);
      expect(summary(await watcher.poll())).toEqual(["noticeSeen robot"]);

      const onThread = await source.post({ ...notice, replyTo: undefined }, attempt, signal);
      for (const name of [comment, onThread.comment]) {
        const change = { thread, notice: notice.id, comment: name, firstText: notice.text, isUrgent: true };
        const show = (text) => source.editNotice({ ...change, text: () => text }, signal);
        expect([await show("Working ⏳ on #1"), await show("Waiting")]).toEqual([true, true]);
        const path = `/issues/comments/${name.split(":")[1]}`;
        await repo.api("robot", "PATCH", path, { body: "On hold.\n\n<!-- superagent:reply1 -->" });
        expect(await show("Finished")).toBe(false);
        await repo.api("robot", "DELETE", path);
        expect(await show("Finished")).toBe(false);
      }

      watcher.followed = [{ thread, bound: true }];
      const entry = (await repo.get("/issues/1/timeline")).find(({ type }) => type === "review");
      const edit = (comment, content) =>
        gitea.submit("maintainer", `/${repo.name}/comments/${comment}`, { content, content_version: 0 });
      await edit(entry.id, "Nearly");
      await edit(answer.comment.split(":")[1], "Make it four");
      watcher.source = watcher.create();
      const edited = await watcher.heard();
      expect(edited.map(({ text, inline, edit }) => edit && (text || inline[0].text)).sort()).toEqual([
        "Make it four",
        "Nearly",
      ]);
      watcher.source = source;

      const checked = async () => {
        source.receive({ about: "other" });
        return (await watcher.poll()).find(({ type }) => type === "checked");
      };
      for (const state of ["pending", "failure"])
        await repo.api("maintainer", "POST", `/statuses/${head.sha}`, { state, context: "ci", description: "2 tests" });
      // Gitea says that a draft cannot be merged, which is no conflict.
      expect((await repo.get("/pulls/1")).mergeable).toBe(false);
      expect(await checked()).toMatchObject({
        conflict: false,
        failures: [{ name: "ci", log: "2 tests" }],
        all: { mayConflict: false },
      });
      expect(await source.callReviewers(thread, ["reader", "nobody"], signal)).toEqual([
        expect.stringMatching(/^nobody could not be asked/),
      ]);
      expect(await repo.get("/pulls/1")).toMatchObject({ title: "Count", draft: false });
      expect((await repo.get("/pulls/1/reviews")).at(-1)).toMatchObject({
        state: "REQUEST_REVIEW",
        user: { login: "reader" },
      });
      await repo.api("maintainer", "PATCH", "/pulls/1", { title: "WIP: Count" });
      await source.callReviewers(thread, [], signal);
      expect((await repo.get("/pulls/1")).draft).toBe(true);
      await repo.write("a.txt", "other\n");
      expect(await until("the conflict", async () => (await checked())?.conflict)).toBe(true);
      const ticket = ticketSchema.parse({
        id: "t",
        thread,
        author: "maintainer",
        status: "review",
        answerAt: { thread },
        branch: "work",
        base: null,
        borrowsBranch: true,
        createdAt: 0,
        changedAt: 0,
        activeAt: 0,
        askedAt: 0,
      });
      expect(await source.diff(ticket, signal)).toContain("+two");
    });

    test("S-91 S-95 S-99 a label asks, and neither a step's issue nor a review is doubled when its reply is lost", async () => {
      const gitea = server();
      const repo = await gitea.createRepository();
      const watcher = await watching(repo, { label: "agent" });
      const { source } = watcher;
      await repo.api("maintainer", "POST", "/labels", { name: "agent", color: "#ffffff" });
      await repo.write("a.txt", "one\ntwo\n", { new_branch: "work" });
      const { head } = await repo.api("maintainer", "POST", "/pulls", { title: "Count", head: "work", base: "main" });
      await repo.api("maintainer", "POST", "/issues/1/labels", { labels: ["agent"] });
      const [{ kind, thread }] = await watcher.heard();
      expect([kind, thread.forge]).toEqual(["labeled", "Gitea"]);

      async function withReplyLost(write) {
        gitea.cuts = (request) => request.startsWith("POST");
        await expect(write(attempt)).rejects.toThrow(/Cannot reach Gitea/);
        gitea.cuts = () => false;
        return write({ ...attempt, triedAt: Date.now() });
      }
      const open = (key, after) => (tried) =>
        source.openStep(
          { parent: thread, key, title: key, body: "A step.", after, opened: null, since: 1000 },
          tried,
          signal,
        );
      const first = await withReplyLost(open("a1", []));
      const second = await withReplyLost(open("a2", [first.thread]));
      await open("a2", [first.thread])(attempt);
      expect((await repo.get("/issues?type=issues")).map(({ title }) => title).sort()).toEqual(["a1", "a2"]);
      expect(await source.blockers(second.thread, signal)).toMatchObject([{ name: "#2", state: "open" }]);
      for (const step of [second, first]) await source.closeIssue(step.thread, null, signal);
      expect(await source.blockers(second.thread, signal)).toMatchObject([{ state: "done" }]);
      await gitea.api("maintainer", "POST", "/orgs/acme/repos", { name: "secret", private: true });
      await gitea.api("maintainer", "POST", "/repos/acme/secret/issues", { title: "Unseen" });
      await repo.api("maintainer", "POST", "/issues/2/dependencies", { owner: "acme", repo: "secret", index: 1 });
      expect(await source.blockers(first.thread, signal)).toMatchObject([{ state: "hidden" }]);

      const review = {
        commit: head.sha,
        body: "One thing.",
        comments: [{ path: "a.txt", startLine: 1, line: 2, body: "Why?", suggestion: "" }],
      };
      await withReplyLost((tried) =>
        source.post({ id: "r1", kind: "review", thread, text: "", review }, tried, signal),
      );
      expect(await repo.get("/pulls/1/reviews")).toMatchObject([{ state: "COMMENT", comments_count: 1 }]);
      const [{ id }] = await repo.get("/pulls/1/reviews");
      const [{ body }] = await repo.get(`/pulls/1/reviews/${id}/comments`);
      expect(body).toMatch(/^\*\*Lines 1 to 2\*\*\n\nWhy\?\n\nI suggest deleting this\./);
      expect(await watcher.heard()).toEqual([]);
      const snapshot = await source.readThread({ thread, pull: null, branch: "other", askedAt: 0 }, 1, signal);
      expect(snapshot).toMatchObject({ words: { title: "Count" }, pull: { diff: expect.stringContaining("+one") } });
    });

    test("S-29 a job of Actions that fails comes with its log, and one that is cancelled is no failure", async () => {
      const gitea = server();
      const repo = await gitea.createRepository();
      const watcher = await watching(repo, { login: "maintainer" });
      const job = "{ runs-on: any, steps: [{ run: x }] }";
      const workflow = `{ name: CI, on: pull_request, jobs: { lint: ${job}, test: ${job} } }`;
      await repo.write(".gitea/workflows/ci.yml", workflow, { new_branch: "work" });
      await repo.api("robot", "POST", "/pulls", { title: "CI", head: "work", base: "main" });
      await gitea.finishJob(repo, "CANCELLED", "Stopped");
      await gitea.finishJob(repo, "FAILURE", "expected 1 to be 2");
      await repo.comment("robot", 1, "Look");
      const [{ thread }] = await watcher.heard();
      watcher.followed = [{ thread, bound: true }];
      const { failures, all } = (await watcher.poll()).find(({ type }) => type === "checked");
      expect(all.names).toMatchObject({ failed: ["CI / test"], inconclusive: ["CI / lint"] });
      expect(failures).toMatchObject([
        { url: `${repo.url}/actions/runs/1/jobs/1`, log: expect.stringContaining("expected 1 to be 2") },
      ]);
      const other = { feeds: [repo.name], origin: { forge: "GitHub", repoIds: /^\d+$/ } };
      const { base64 } = await joinSources([other, watcher.source]).image(failures[0].logFile, signal);
      expect(atob(base64)).toBe("expected 1 to be 2\n");
    });

    test("S-25 a pull request that was pushed to refs/for has no branch to work on", async () => {
      const repo = await server().createRepository();
      const watcher = await watching(repo);
      const remote = repo.url.replace("//", `//maintainer:${await server().token("maintainer")}@`);
      const commit = "git -c user.name=m -c user.email=m@example.invalid commit --allow-empty -m Work";
      const script = `git clone ${remote} . && ${commit} && git push origin HEAD:refs/for/main/topic`;
      expect(await run("sh", ["-c", script], { cwd: temporaryDirectory(), env: { PATH } })).toMatchObject({ code: 0 });
      await repo.comment("maintainer", 1, "Add to it");
      const [{ thread }] = await watcher.heard();
      expect([thread.kind, thread.branch]).toEqual(["pull", undefined]);
    });

    test("S-82 a draft that a person marks `[WIP]` is theirs, and stays one", async () => {
      const repo = await server().createRepository();
      const watcher = await watching(repo);
      await repo.write("a.txt", "one\n", { new_branch: "work" });
      await repo.api("robot", "POST", "/pulls", { title: "Count", head: "work", base: "main" });
      await repo.api("maintainer", "PATCH", "/pulls/1", { title: "[wip] Count" });
      await repo.comment("maintainer", 1, "Not yet");
      const [{ thread }] = await watcher.heard();
      expect(thread.title).toBe("Count");
      await watcher.source.callReviewers(thread, ["reader"], signal);
      expect(await repo.get("/pulls/1")).toMatchObject({ title: "[wip] Count", draft: true });
      expect(await repo.get("/pulls/1/reviews")).toEqual([]);
    });

    test("S-82 the router's own draft ends on a server that has other prefixes for drafts", async () => {
      const gitea = await startGitea({ ini: "[repository.pull-request]\nWORK_IN_PROGRESS_PREFIXES = Draft:\n" });
      onTestFinished(() => gitea.close());
      const repo = await gitea.createRepository();
      const watcher = await watching(repo, { gitea });
      await repo.write("a.txt", "one\n", { new_branch: "work" });
      const opened = await repo.api("robot", "POST", "/pulls", { title: "WIP: Count", head: "work", base: "main" });
      expect(opened.draft).toBe(false);
      await repo.comment("maintainer", 1, "Look");
      const [{ thread }] = await watcher.heard();
      await watcher.source.callReviewers(thread, [], signal);
      expect((await repo.get("/pulls/1")).title).toBe("Count");

      await repo.api("maintainer", "PATCH", "/pulls/1", { title: "Draft: Count" });
      await watcher.source.callReviewers(thread, ["reader"], signal);
      expect(await repo.get("/pulls/1")).toMatchObject({ title: "Draft: Count", draft: true });
      expect(await repo.get("/pulls/1/reviews")).toEqual([]);
    });

    test("a diff of over 20 MB is not shown", async () => {
      const repo = await server().createRepository();
      const watcher = await watching(repo);
      await repo.write("a.txt", `${"x".repeat(99_999)}\n`.repeat(201), { new_branch: "work" });
      await repo.api("robot", "POST", "/pulls", { title: "Large", head: "work", base: "main" });
      await repo.comment("maintainer", 1, "Look");
      const [{ thread }] = await watcher.heard();
      expect(await watcher.source.diff({ pull: thread }, signal)).toBeNull();
    });

    test("S-60 each right of the token is tried, and nothing is written", async () => {
      const repo = await server().createRepository();
      const { source } = await watch(repo, { scopes: ["read:repository", "read:issue", "read:user"] });
      expect((await source.diagnose(repo.name, "x", signal)).map(({ problem }) => problem.split("cannot ")[1])).toEqual(
        ["write to issues.", "open pull requests or push."],
      );
      expect(await repo.get("/issues?state=all")).toEqual([]);
      server().cuts = (request) => request.endsWith("git-receive-pack");
      await expect(source.diagnose(repo.name, "x", signal)).rejects.toThrow(`Cannot reach ${repo.url}.git: `);
      server().cuts = () => false;
      await expect(source.backlog("acme/none")).rejects.toThrow(/does not exist/);
      const empty = await server().createRepository({ auto_init: false });
      expect(await source.diagnose(empty.name, "x", signal)).toMatchObject([{ fix: "Push a first one." }]);
      const misplaced = await watch(repo, { url: new URL(repo.url).origin });
      await expect(misplaced.source.identity(signal)).rejects.toThrow(/Is GITEA_URL/);
      const overTls = await watch(repo, { url: server().url.replace("http:", "https:") });
      await expect(overTls.source.identity(signal)).rejects.toThrow(/v1: it does not answer in HTTPS\. .*http:\/\//);
    });
  });
}
