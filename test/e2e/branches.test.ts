/** What people and agents do to branches and pull requests, and what comes of it (S-25, S-50 to S-53). */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { upstreamSchema } from "../../packages/engine/src/index.ts";
import { commit, runPrepare, setGitScene } from "../support/git-scene.ts";

/** A pull request of two commits, the second of which adds `.env`. `removeEnv` is the maintainer's force-push. */
async function withEnvPushed() {
  const scene = await setGitScene();
  await scene.publish(await scene.ask(), `${commit("feature.txt")}; ${commit(".env")}`);
  const withEnv = scene.tip();
  return { ...scene, withEnv, removeEnv: () => scene.forcePush(scene.ticket().branch, `${withEnv}^`) };
}

test("S-50 a commit that a person force-pushed away stays out, and the agent is told", async () => {
  const { ask, publish, run, files, subjects, removeEnv, withEnv, timeline } = await withEnvPushed();
  removeEnv();
  const second = await ask("Fix the typo");
  expect([second.prompt, second.sh("ls -A")]).toEqual([
    expect.stringContaining("Someone has removed commits"),
    expect.not.stringContaining(".env"),
  ]);
  expect(timeline()).toContain(`Someone removed ${withEnv.slice(0, 12)}`);
  await publish(second, commit("typo.txt"));

  await (await ask("More")).ready(`git merge -q --no-edit ${withEnv}; ${commit("more.txt")}`);
  const third = await run();
  expect(third.prompt).toMatch(/carried over.*never pushed again/s);
  await publish(third);
  expect([files().includes(".env"), subjects()]).toEqual([
    false,
    ["Write more.txt", "Write typo.txt", "Write feature.txt"],
  ]);
});

test.each([
  ["a new commit", commit("typo.txt")],
  ["an amended copy of the removed commit", "echo x > typo.txt; git add typo.txt; git commit -q --amend --no-edit"],
])("S-50 after a force-push in mid-run, only the new changes of %s are published", async (_, script) => {
  const { ask, publish, run, files, removeEnv } = await withEnvPushed();
  const second = await ask("Fix the typo");
  removeEnv();
  await second.ready(script);
  await publish(await run());
  expect(files()).toEqual(["README.md", "feature.txt", "typo.txt"]);
});

test("S-50 work that conflicts with a force-push is set aside, and the ticket does not finish until it is dealt with", async () => {
  const { ask, publish, run, files, removeEnv } = await withEnvPushed();
  const second = await ask("Fix the typo");
  removeEnv();
  await second.ready(commit(".env", "changed"));
  const third = await run();
  const [, aside] = /They are on the branch (\S+)\./.exec(third.prompt);
  expect(third.sh(`git show ${aside}:.env; git status --short`)).toBe("changed");
  await third.ready();
  const fourth = await run();
  expect(fourth.prompt).toContain(`The branch ${aside} has commits`);
  await publish(fourth, `git branch -qD ${aside}`);
  expect(files()).not.toContain(".env");
});

test("S-50 S-51 a ticket with no record of its pushes, as the first release stored it, brings nothing back and replaces nothing", async () => {
  const { ask, publish, run, files, removeEnv, store, ticket, repo } = await withEnvPushed();
  const forget = () => {
    const tickets = [{ ...ticket(), upstream: upstreamSchema.parse({}) }];
    const nothing = { threads: [], messages: [], decisions: [], cancelled: [], effects: [], happenings: [] };
    store.save({ type: "routerStarted" }, { ...nothing, router: null, tally: null, tickets }, Date.now());
  };
  forget();
  await (await ask("Reword it")).ready("git commit -q --amend -m Reworded");
  const amended = await run();
  expect(amended.prompt).toContain("never overwritten");
  await publish(amended, "git reset -q --hard @{upstream}", { title: "Never edited, so still ours" });
  expect(repo.item(2).title).toBe("Never edited, so still ours");

  forget();
  removeEnv();
  repo.edit(2, { title: "Edited" });
  await (await ask("Fix the typo")).ready(commit("typo.txt"));
  await publish(await run(), "true", { title: "Not ours" });
  expect([files(), repo.item(2).title]).toEqual([["README.md", "feature.txt", "typo.txt"], "Edited"]);
});

test("S-50 a commit that a person took off the base does not come back through a ticket that began on it", async () => {
  const before = (repo) => repo.git.commit("main", { "leak.txt": "" });
  const { ask, publish, run, files, forcePush, repo } = await setGitScene({ before });
  const first = await ask();
  repo.git.run("branch", "backup", "main");
  forcePush("main", "main^");
  await first.ready(commit("feature.txt"));
  await publish(await run());
  expect(files()).toEqual(["README.md", "feature.txt"]);
});

test("S-50 a push whose answer was lost is not repeated after a person has removed it", async () => {
  const { ask, publish, run, github, repo, tip, forcePush, ticket, files } = await setGitScene();
  await publish(await ask(), commit("feature.txt"));
  const [clean, second] = [tip(), await ask("More")];
  const { onPush } = repo.git;
  repo.git.onPush = () => {
    repo.git.onPush = onPush;
    forcePush(ticket().branch, clean);
    github.fail({ match: /info\/refs/, status: 502, times: 1 });
  };
  github.fail({ match: /^POST .*git-receive-pack/, how: "after", times: 1 });
  await second.ready(commit(".env"));
  await publish(await run());
  expect(files()).not.toContain(".env");
});

test("S-51 the agent may replace its own pushed commits until a person has reviewed them or added to them", async () => {
  const { ask, publish, run, repo, tip, subjects, ticket } = await setGitScene();
  await publish(await ask(), commit("feature.txt"));
  expect(await publish(await ask("commitlint fails"), "git commit -q --amend -m 'feat: one'")).toContain("I replaced");
  expect(subjects()).toEqual(["feat: one"]);

  const reviewed = tip();
  repo.review("maintainer", 2, { body: "Reword it" });
  await (await run()).ready("echo more >> feature.txt; git commit -qa --amend -m 'feat: two'");
  const refused = await run();
  expect([tip(), /Merge origin/.test(refused.prompt)]).toEqual([reviewed, false]);
  await publish(refused, `${/`(git reset --soft \w+)`/.exec(refused.prompt)[1]}; git commit -qm 'feat: two'`);
  expect(subjects()).toEqual(["feat: two", "feat: one"]);

  repo.reviews.length = 0;
  repo.git.commit(ticket().branch, { "theirs.txt": "" });
  await publish(await ask("More"), commit("more.txt"));
  const withTheirs = tip();
  await (await ask("Squash it")).ready("git reset -q --soft origin/main; git commit -qm Squashed");
  const squashed = await run();
  expect([tip(), squashed.prompt]).toEqual([withTheirs, expect.stringContaining("can no longer be replaced")]);
  await publish(squashed, `git reset -q --hard ${withTheirs}; git commit -q --amend -m Reworded`);
  expect(subjects().slice(0, 2)).toEqual(["Reworded", "Change theirs.txt"]);
});

test("S-51 S-28 no commit on a person's branch is replaced, and no pull request is emptied", async () => {
  const before = (repo) => repo.git.commit("feature", { "theirs.txt": "" });
  const theirs = await setGitScene({ before });
  theirs.repo.openPull("maintainer", { title: "Mine", head: "feature" });
  theirs.repo.comment("maintainer", 1, "Reword it");
  await (await theirs.run()).ready("git commit -q --amend -m Reworded");
  expect([(await theirs.run()).prompt, theirs.subjects()]).toEqual([
    expect.stringContaining("never overwritten"),
    ["Change theirs.txt"],
  ]);

  const { ask, publish, run, subjects } = await setGitScene();
  await publish(await ask(), commit("feature.txt"));
  await (await ask("Undo it")).ready("git reset -q --hard origin/main");
  expect([(await run()).prompt, subjects()]).toEqual([
    expect.stringContaining("drops every commit"),
    ["Write feature.txt"],
  ]);
});

test("S-24 a commit and its revert open no pull request", async () => {
  const { ask, publish, repo, tip, ticket } = await setGitScene();
  await publish(await ask(), `${commit("feature.txt")}; git revert --no-edit HEAD`);
  expect([ticket().ended, repo.pulls(), tip()]).toEqual(["completed", [], undefined]);
});

const NESTED =
  "git init -q 'my lib'; git -C 'my lib' -c user.name=A -c user.email=a@b commit -q --allow-empty -m Inner";
const TWO_COMMITS = `${commit("one.txt")}; ${commit("two.txt")}`;

test.each([
  ["checks out the base", "git checkout -q origin/main", "on a detached HEAD", "git checkout -q -"],
  ["stashes", "echo x > three.txt; git stash -qu", "The stash holds changes", "git stash drop"],
  [
    "leaves a rebase half done",
    "git rebase -q --exec false origin/main || true",
    "rebase is half done",
    "git rebase --abort",
  ],
  [
    "leaves commits on another branch",
    "git branch side; git reset -q --hard HEAD^",
    "The branch side has commits",
    "git merge -q side",
  ],
  [
    "commits a nested repository",
    `${NESTED}; git add 'my lib'; git commit -qm Lib`,
    "my lib is a git repository of its own",
    "git reset -q --hard HEAD^; rm -rf 'my lib'",
  ],
  [
    "commits inside a submodule",
    `${NESTED}; git submodule add -q https://example.invalid/lib.git 'my lib'; git commit -qm Lib`,
    "The submodule my lib is at a commit that its origin lacks",
    "git reset -q --hard HEAD^; rm -rf 'my lib'",
  ],
])("S-25 an agent that %s and reports ready is sent back with what is unfinished", async (_, script, problem, mend) => {
  const { ask, publish, run, repo, subjects } = await setGitScene();
  await (await ask()).ready(`${TWO_COMMITS}; ${script}`);
  const second = await run();
  expect([second.prompt, repo.pulls()]).toEqual([expect.stringContaining(problem), []]);
  await publish(second, mend);
  expect(subjects()).toEqual(["Write two.txt", "Write one.txt"]);
});

test("S-25 a submodule at a commit that its origin has is published", async () => {
  const { ask, publish, files } = await setGitScene();
  const fetched = "git -C 'my lib' update-ref refs/remotes/origin/main HEAD";
  const add = "git submodule add -q https://example.invalid/lib.git 'my lib'; git commit -qm Lib";
  await publish(await ask(), `${NESTED}; ${fetched}; ${add}`);
  expect(files()).toContain("my lib");
});

test("S-24 S-25 looking at another branch publishes none of it, and work on a branch of the agent's own is published", async () => {
  const before = (repo) => repo.git.commit("release", { "release.txt": "" });
  const { ask, publish, ticket, repo, subjects } = await setGitScene({ before });
  await publish(await ask(), "git checkout -q release");
  expect([ticket().ended, repo.pulls()]).toEqual(["completed", []]);
  await publish(await ask(), `git checkout -qb mine; ${TWO_COMMITS}`);
  expect(subjects()).toHaveLength(2);
});

test.each(["before the push", "during the push"])(
  "S-53 when the pull request is merged %s, the thread is told that the work was not published",
  async (when) => {
    const { ask, publish, repo, hooks, notice, notices, ticket, timeline, tip } = await setGitScene();
    await publish(await ask(), commit("feature.txt"));
    const [merged, second] = [tip(), await ask("One more thing")];
    hooks.blind = true;
    const merge = () => {
      repo.merge("maintainer", 2);
      repo.item(2).pull.lastSha = merged;
    };
    if (when === "before the push") merge();
    else {
      repo.git.onPush = () => {
        repo.git.onPush = () => {};
        merge();
      };
    }
    const { head, bundle } = await second.ready(commit("more.txt"), { summary: "I fixed it." });
    expect(await notice(/was not published/)).toMatch(
      new RegExp(
        `> I fixed it.*${head.slice(0, 12)}.*${when === "before the push" ? "superagent show" : "too late"}`,
        "s",
      ),
    );
    expect([ticket().ended, timeline().includes(bundle), /another look/.test(notices().join())]).toEqual([
      "merged",
      true,
      false,
    ]);
  },
);

test("S-52 a title or description that a person edited is kept, and shown to the agent", async () => {
  const afterEvidence = (text) =>
    expect.stringMatching(`^<!-- superagent evidence -->[^]*evidence ends -->\n\n${text}$`);
  const { ask, publish, repo } = await setGitScene();
  await publish(await ask(), commit("one.txt"), { title: "First", body: "First text" });
  repo.edit(2, { title: "The maintainer's title", body: repo.item(2).body.replaceAll("\n", "\r\n") });
  const second = await ask();
  expect(second.prompt).toMatch(/has been edited.*The maintainer's title/s);
  expect(await publish(second, commit("two.txt"), { title: "Second", body: "Second text" })).toMatch(
    /left the title.*Second/s,
  );
  expect(repo.item(2)).toMatchObject({
    title: "The maintainer's title",
    body: afterEvidence("Second text\n\nCloses #1"),
  });

  const third = await ask();
  repo.edit(2, { body: "The maintainer's text" });
  await publish(third, commit("three.txt"), { title: "Third", body: "Third text" });
  expect(repo.item(2)).toMatchObject({ title: "The maintainer's title", body: afterEvidence("The maintainer's text") });
  expect((await ask()).prompt).toContain("> The maintainer's text");
});

test("S-53 the ticket follows its pull request to a new base", async () => {
  const before = (repo) => repo.git.commit("release", { "feature.txt": "the release's\n" });
  const { ask, publish, run, repo, ticket } = await setGitScene({ before });
  await publish(await ask(), commit("feature.txt"));
  repo.item(2).pull.base = "release";
  const second = await run();
  expect(second.prompt).toMatch(/now goes into release.*conflicts with its base/s);
  await publish(second, "git merge -q --no-edit -X ours origin/release");
  expect([ticket().base, repo.git.conflicts(ticket().branch, "release")]).toEqual(["release", false]);
});

test("S-36 tags, other branches and git fetch work as in a clone, on later runs too, and no pull request's ref is listed", async () => {
  const before = (repo) => {
    repo.git.run("tag", "-a", "-m", "One", "v1.0", "main");
    repo.git.commit("topic", { "topic.txt": "on the topic" });
    // As on GitHub, a push is not shown them.
    repo.git.run("config", "receive.hideRefs", "refs/pull");
    repo.git.env.GIT_TRACE_PACKET = join(repo.git.directory, "packets");
    repo.git.run("update-ref", "refs/pull/1/head", "main");
  };
  const { ask, publish, repo, github } = await setGitScene({ before, sandbox: true });
  const first = await ask();
  expect(
    first.sh("git describe --tags; git show origin/topic:topic.txt; echo; git rev-parse --abbrev-ref origin/HEAD"),
  ).toBe("v1.0\non the topic\norigin/main");
  await publish(first, commit("feature.txt"));

  repo.git.run("branch", "-D", "topic");
  repo.git.run("tag", "v2.0", repo.git.commit("topic/next", { "next.txt": "" }));
  const second = await ask();
  github.fail({ match: /\.git/, status: 500 });
  const script =
    "git fetch -q; git pull -q; git fetch -q origin main; git checkout -q topic/next; git describe --tags > seen";
  await runPrepare(second.workspace, script);
  expect(second.sh("cat seen; git for-each-ref --format='%(refname)' refs/remotes/origin/topic")).toBe(
    "v2.0\nrefs/remotes/origin/topic/next",
  );
  const packets = readFileSync(join(repo.git.directory, "packets"), "utf8");
  expect([packets.includes("refs/tags/v2.0"), packets.includes("refs/pull/")]).toEqual([true, false]);
  expect(second.sh("git remote get-url --push origin")).toBe(`${github.url}/${repo.name}.git`);
});

test("S-25 only the agent's own changes count: not a CRLF file in the base, nor what PREPARE leaves", async () => {
  const before = (repo) =>
    repo.git.commit("main", { ".gitattributes": "*.txt text eol=lf\n" }, (git) => git("reset", "-q", "--", "dos.txt"));
  const { ask, publish, run, files, ticket } = await setGitScene({
    files: { "dos.txt": "a\r\nb\r\n", "lock.json": "1" },
    before,
    prepare: "mkdir -p '.venv [3]'; echo x > '.venv [3]/python'; echo 2 > lock.json; touch dos.txt",
  });
  const first = await ask("A question");
  expect(first.sh("git status --short")).toBe("M dos.txt\n M lock.json");
  await publish(first);
  expect([ticket().ended, await first.workspace.save(join(first.workspace.site.directory, "saved"))]).toEqual([
    "completed",
    false,
  ]);

  await (await ask()).ready("echo 3 > lock.json; echo c >> dos.txt; echo x > 'new ü.txt'");
  const second = await run();
  expect(second.prompt).toContain("```\ndos.txt\nlock.json\nnew ü.txt\n```");
  await publish(second, "git add -A; git commit -qm All");
  expect(files().join()).not.toContain(".venv");
});

test.each([
  ["deletes .git", "rm -rf .git"],
  ["replaces .git", "rm -rf .git; git init -q"],
])(
  "S-36 when the agent %s, the workspace is made again around its files, and undoes nobody's work",
  async (_, script) => {
    const { ask, publish, run, repo, files, subjects, ticket } = await setGitScene({
      prepare: "mkdir .venv; touch .venv/python",
    });
    await publish(await ask(), commit("one.txt"));
    const second = await ask();
    const theirs = () => repo.git.commit(ticket().branch, { "theirs.txt": "" });
    second.sh(`${commit("two.txt")}; ${script}`);
    if (script.includes("init")) {
      await second.ready();
      theirs();
    } else {
      theirs();
      second.worker.settle({ kind: "silent" });
    }
    const third = await run();
    expect([third.prompt, third.sh("git status --short")]).toEqual([
      expect.stringContaining("has been made again"),
      "?? two.txt",
    ]);
    await publish(third, "git add -A; git commit -qm Again; git pull -q --no-rebase --no-edit");
    expect([files(), subjects().at(-1)]).toEqual([["README.md", "one.txt", "theirs.txt", "two.txt"], "Write one.txt"]);
  },
);

test("S-25 commits over 100 MB go back to the agent with the file's name, and it can mend them", async () => {
  const { ask, publish, run, files } = await setGitScene();
  const first = await ask();
  writeFileSync(join(first.workspace.site.workspace, "model.bin"), Buffer.alloc(101_000_000));
  await first.ready(`git config core.compression 0; git add model.bin; ${commit("feature.txt")}`);
  const second = await run();
  expect(second.prompt).toMatch(/larger than 100 MB.*model\.bin \(101 MB\)/s);
  await publish(second, "git rm -q model.bin; git commit -q --amend --no-edit");
  expect(files()).toEqual(["README.md", "feature.txt"]);
});

test("S-18 a push whose workflow check times out is tried again, with no run", async () => {
  const { ask, repo, notice, host } = await setGitScene();
  repo.git.refusePushes(
    "Unable to determine if workflow can be created or updated due to timeout; `workflows` scope may be required.",
  );
  const hook = join(repo.git.directory, "hooks/pre-receive");
  writeFileSync(hook, '#!/bin/sh\nrm "$0"; cat "$0.reason" >&2; exit 1\n');
  await (await ask()).ready(commit("feature.txt"));
  await notice(/Ready for review/);
  expect([existsSync(hook), host.runs.length]).toEqual([false, 1]);
});

test("S-92 a step's commit whose message would close the parent is not pushed", async () => {
  const { ask, repo, notice, run } = await setGitScene();
  (await ask()).worker.report("planned", "In one part.", { steps: [{ title: "Add it", body: "" }] });
  await notice(/In one part/);
  repo.comment("maintainer", 1, "/approve");
  await (await run()).ready("echo 1 > new.txt; git add -A; git commit -qm Add -m 'Fixes #1'");
  const again = await run();
  expect([again.prompt, repo.pulls()]).toEqual([expect.stringContaining("would close #1"), []]);
  await again.ready("git commit -q --amend -m Add -m 'Part of #1. Fixes #12'");
  await notice(/Ready for review/);
});
