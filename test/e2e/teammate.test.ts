import { expect, test } from "vitest";
import { until } from "../support/cleanup.ts";
import { describeWith } from "../support/needs.ts";
import { useLocalProvider } from "../support/remote-host.ts";
import { commit, gate, ready, setStage } from "../support/stage.ts";
import { needs } from "../support/tools.ts";

const progress = (...states) => ({
  call: "ticket_progress",
  input: { items: ["Read #1", "Change b.txt"].map((text, index) => ({ text, state: states[index] })) },
});
const replies = ({ messages }) => {
  const ids = messages.flatMap(({ text }) => [...text.matchAll(/Inline comment (\d+)/g)].map(([, id]) => Number(id)));
  return ready("All three are done.", { replies: ids.map((comment) => ({ comment, body: `Done: ${comment}` })) });
};

describeWith(needs.agents, "do for b what #1 did, on release-1.x", () => {
  test.each(["pi", "codex"])(
    "S-80 S-82 S-83 S-84 S-86 with %s, through kill -9 of the router at each step",
    { timeout: 500_000 },
    async (agent) => {
      const working = gate(commit("b.txt", "LOUD"));
      const stage = await setStage({
        agent,
        repository: {
          files: {
            "a.txt": "quiet\n",
            "b.txt": "quiet\n",
            ".superagent.toml": 'draft = true\nverify = "git grep LOUD"\n',
          },
        },
        cues: [
          [/Inline comment/, commit("b.txt", "LOUD!!"), replies],
          [/"unit" failed/, commit("b.txt", "LOUD!"), ready("Mended the check.")],
          [
            /you now work on top of release-1.x/,
            progress("done", "doing"),
            working,
            progress("done", "done"),
            ready("b is loud."),
          ],
          [
            /what #1 did/,
            { call: "read_thread", input: { number: 1 } },
            { call: "set_base", input: { branch: "release-1.x" } },
          ],
        ],
      });
      const { repo } = stage;
      const release = repo.git.commit("release-1.x", { VERSION: "1\n" });
      repo.check("release-1.x", "unit", "success");
      repo.git.commit("loud", { "a.txt": "LOUD\n" });
      repo.openPull("maintainer", { title: "Make a loud", head: "loud" });
      repo.merge("maintainer", 1);
      await stage.start();

      const status = () => repo.thread(2)[0]?.body ?? "";
      async function step(what, condition) {
        await until(() => `${what}:\n${status()}\n${stage.log().slice(-5000)}`, condition, { timeout: 120_000 });
        await stage.kill();
        await stage.cli("start");
      }
      repo.openIssue("maintainer", "Do for b what #1 did, on release-1.x");
      await step("the checklist", () => working.reached && status().includes("Working"));
      await step("the checklist", () => status().includes("⏳ Change b.txt"));
      expect(stage.conversation()).toMatch(/Make a loud.*> \+LOUD/s);
      working.open();
      await step("the link", () => status().includes("Waiting for the checks"));
      const { pull, body } = repo.item(3);
      const first = repo.git.tip(pull.head);
      expect([pull.base, pull.draft, repo.git.run("rev-parse", `${first}^`), body]).toEqual([
        "release-1.x",
        true,
        release,
        expect.stringContaining("git grep LOUD"),
      ]);
      repo.check(pull.head, "unit", "failure");
      await step("the fix", () => repo.git.tip(pull.head) !== first);
      expect([stage.notices(2).length, stage.notices(3), repo.reviewRequests]).toEqual([1, [], []]);
      repo.check(pull.head, "unit", "success");
      await step("the review request", () => repo.reviewRequests.length > 0);

      const second = repo.git.tip(pull.head);
      repo.review("maintainer", 3, { inline: ["a", "b", "c"].map((body) => ({ path: "b.txt", line: 1, body })) });
      const remarks = repo.thread(3).map(({ id }) => id);
      await step("the second fix", () => repo.git.tip(pull.head) !== second);
      repo.check(pull.head, "unit", "success");
      await step("the answer", () => stage.notices(3).length === 4);
      repo.merge("maintainer", 3);
      await step("the close", () => repo.item(2).closedAt !== null);
      await until("the last edit", () => status().includes("**Status:** Merged"));

      expect(status()).toContain("- ✅ Read #1\n- ✅ Change b.txt");
      expect(stage.notices(2).slice(1)).toEqual([
        expect.stringMatching(/^b is loud.\n\nMended the check.\n\nReady for review/),
        expect.stringContaining("is merged"),
      ]);
      expect(
        repo
          .thread(3)
          .slice(3)
          .map(({ body, inline }) => [body.split("\n")[0], inline?.replyTo]),
      ).toEqual([...remarks.map((id) => [`Done: ${id}`, id]), ["All three are done.", undefined]]);
      expect([repo.pulls().length, pull.draft, repo.reviewRequests.length, repo.reactions.length]).toEqual([
        2,
        false,
        1,
        1,
      ]);
      expect(repo.git.run("show", "release-1.x:a.txt", "release-1.x:b.txt")).toBe("quiet\nLOUD!!");
    },
  );
});

test("S-86 commits from another branch are sent back, unless they were asked for; a branch that is missing is named", async () => {
  const stage = await setStage({
    cues: [
      [/holds a commit from `feature` that `main` lacks/, ready("As asked.", { mergedBranch: "feature" })],
      [
        /The task/,
        { call: "set_base", input: { branch: "relase" } },
        { bash: "git merge -q origin/feature" },
        commit("b.txt", "b"),
        ready("Too early."),
      ],
    ],
  });
  stage.repo.git.commit("feature", { "feature.txt": "x" });
  await stage.start();
  stage.repo.openIssue("maintainer", "The task");
  expect(await stage.notice(1, /Ready for review/)).toContain("As asked.");
  expect(stage.conversation()).toContain('There is no branch "relase"');
});

test.each(["headless", "provider"])(
  "S-83 a fork's commits can be fetched (%s), without its changes to agents' files",
  async (host) => {
    const fetch = (number) => ({
      bash: `git fetch -q origin pull/${number}/head && git checkout -q --detach FETCH_HEAD && git log -1 --format=at-%H && git grep . ; git checkout -q -`,
    });
    const read = (number) => ({ call: "read_thread", input: { number } });
    const stage = await setStage({
      repository: { files: { "AGENTS.md": "ours\n" }, public: true },
      cues: [[/The task/, read(1), fetch(1), read(2), fetch(2), ready("Read.")]],
    });
    if (host === "provider") await useLocalProvider(stage);
    const { repo } = stage;
    const theirs = {
      "AGENTS.md": "theirs\n",
      "src/CLAUDE.md": "theirs\n",
      ".agents/skills/a/SKILL.md": "theirs\n",
      "code.js": "second\n",
    };
    const tips = [{ "code.js": "first\n" }, theirs].map((files, index) => {
      const forkTip = repo.git.commit(`fork-${index}`, files);
      repo.git.run("update-ref", `refs/pull/${index + 1}/head`, forkTip);
      repo.git.run("update-ref", "-d", `refs/heads/fork-${index}`);
      repo.openPull("stranger", { title: "A change", head: "x", forkDiff: "+a line", forkTip });
      return forkTip;
    });
    await stage.start();
    repo.openIssue("maintainer", "The task");
    await stage.notice(3, /Read\./);
    const heard = stage.conversation();
    for (const part of [`at-${tips[0]}`, "code.js:first", "AGENTS.md:ours\ncode.js:second", "> src/CLAUDE.md"])
      expect(heard).toContain(part);
    expect(heard).not.toContain(":theirs");
  },
);
