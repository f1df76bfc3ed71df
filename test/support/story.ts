/** The main job: an issue goes through a question, a pull request, an inline review and a second commit to the merge. */
import { expect } from "vitest";
import { commit, ready } from "./stage.ts";

export const storyCues = [
  [/Shout it/, commit("GREETING.md", "HELLO"), ready("It shouts now.")],
  [
    /In English/,
    commit("GREETING.md", "Hello"),
    ready("Added the greeting.", { title: "Add a greeting file", body: "One line." }),
  ],
  [/Add a greeting/, { report: { status: "blocked", summary: "In which language?" } }],
];

/** `between` runs after each thing that a person does, and after each answer. */
export async function tellStory(stage, between = async (_step) => {}) {
  const { repo } = stage;
  const base = repo.git.tip(repo.defaultBranch);
  repo.openIssue("maintainer", "Add a greeting", "Put it in GREETING.md.");
  await between("opened");
  await stage.notice(1, /In which language/);
  await between("asked");
  repo.comment("maintainer", 1, "In English.");
  await between("answered");
  await stage.notice(1, /Ready for review/);
  await between("published");
  repo.review("maintainer", 2, {
    inline: [{ path: "GREETING.md", line: 1, hunk: "@@ -0,0 +1 @@\n+Hello", body: "Shout it." }],
  });
  await between("reviewed");
  await stage.notice(2, /It shouts now/);
  await between("fixed");
  const { title, body, pull } = repo.item(2);
  const html_url = `${stage.github.url}/${repo.name}/pull/2`;
  expect(repo.git.run("log", "--format=%an %s", `${base}..${pull.head}`)).toBe(
    `${stage.login} Write GREETING.md\n${stage.login} Write GREETING.md`,
  );
  expect(
    repo.git
      .run("diff", "--unified=0", base, pull.head)
      .split("\n")
      .filter((line) => /^[+-]/.test(line)),
  ).toEqual(["--- /dev/null", "+++ b/GREETING.md", "+HELLO"]);
  repo.merge("maintainer", 2);
  await between("merged");
  await stage.notice(1, /is merged/);
  await expect
    .poll(() => stage.read((store) => store.effects().filter(({ effect }) => effect.type === "post")))
    .toEqual([]);

  expect({ title, body, pulls: repo.pulls().length }).toEqual({
    title: "Add a greeting file",
    body: expect.stringMatching(
      /^<!-- superagent evidence -->.*not verified.*evidence ends -->\n\nOne line\.\n\nCloses #1$/s,
    ),
    pulls: 1,
  });
  const notices = (number) => stage.notices(number).map((text) => text.replace(/\n\nThe checks pass at \w+\.$/, ""));
  expect(notices(1)).toEqual([
    "I have taken this on, and will report back here. Comment to add to the request, or comment `/stop` to stop me.",
    "In which language?\n\nAnswer in a comment, and I will carry on.",
    `Added the greeting.\n\nReady for review: ${html_url}`,
    `${html_url} is merged, so I am done here.`,
  ]);
  expect(notices(2)).toEqual(["It shouts now.\n\nReady for another look."]);
  expect(repo.thread(2)[1].inline.replyTo).toBe(repo.thread(2)[0].id);
  expect(stage.tickets()).toMatchObject([{ ended: "merged" }]);
  const heard = stage.conversation();
  expect(
    ["Put it in GREETING.md.", "In English.", "Shout it.", '"GREETING.md", line 1'].map(
      (text) => heard.split(text).length - 1,
    ),
  ).toEqual([1, 1, 1, 1]);
}
