import { expect, test } from "vitest";
import { until } from "../support/cleanup.ts";
import { commit, gate, ready, setStage } from "../support/stage.ts";

const TABLE = { title: "Add the table", body: "In TABLE.md." };
const FORM = { title: "Add the form", body: "In FORM.md." };
const planned = (summary, steps) => ({ report: { status: "planned", summary, steps } });

test("S-91 S-92 with pi and a kill -9 at each step, an issue becomes a plan, a revision, three merged steps and a closed parent", {
  timeout: 600_000,
}, async () => {
  const [table, form] = [gate(commit("TABLE.md", "table")), gate(commit("FORM.md", "form"))];
  const join = { bash: "cat TABLE.md FORM.md > BOTH.md && git add -A && git commit -qm 'Join them'" };
  const stage = await setStage({
    agent: "pi",
    cues: [
      [/Do step 1,/, table, ready("The table is there.")],
      [/Do step 2,/, form, ready("The form is there.")],
      [/Do step 3,/, join, ready("They are joined.")],
      [
        /Join them too/,
        planned("In three parts.", [TABLE, FORM, { title: "Join them", body: "In BOTH.md.", after: [1, 2] }]),
      ],
      [/Add settings/, planned("In two parts.", [TABLE, FORM])],
    ],
  });
  const { repo } = stage;
  const steps = () => repo.items.filter(({ author, pull }) => author === "robot" && !pull);
  const waitFor = (what, holds) => until(() => `${what}:\n${stage.log()}`, holds, { timeout: 150_000 });
  async function killAfter(happening) {
    await happening;
    await stage.kill();
    await stage.start();
  }
  async function merge(index) {
    const closes = ({ body }) => body.includes(`Closes #${steps()[index].number}`);
    const { number } = await waitFor("a pull request", () => repo.pulls().find(closes));
    await killAfter(repo.merge("maintainer", number));
  }

  await stage.start();
  repo.openIssue("maintainer", "Add settings");
  await killAfter(stage.notice(1, /In two parts/));
  repo.comment("maintainer", 1, "Join them too.");
  await killAfter(stage.notice(1, /revision 2/));
  expect([steps(), stage.conversation()]).toEqual([[], expect.stringMatching(/Add settings.*Join them too/s)]);
  repo.comment("maintainer", 1, "/approve");
  for (const count of [1, 2, 3]) await killAfter(waitFor("a step's issue", () => steps().length >= count));
  await waitFor("two steps side by side", () => table.reached > 0 && form.reached > 0);
  table.open();
  form.open();
  await merge(0);
  expect(stage.conversation("Do step 3,")).toBe("");
  await merge(1);
  await merge(2);
  await waitFor("the parent's close", () => repo.item(1).closedAt !== null);

  // Nothing waits for the links, and each kill begins a step's links again, so the last may still be owed.
  const isOpening = ({ effect }) => effect.type === "openStep";
  await waitFor("the steps' links", () => !stage.read((store) => store.effects()).some(isOpening));
  expect(steps().map(({ title, parent, blockedBy }) => [title, parent, blockedBy])).toEqual([
    ["Add the table", 1, []],
    ["Add the form", 1, []],
    ["Join them", 1, [2, 3]],
  ]);
  expect([repo.pulls().length, repo.git.run("show", "main:BOTH.md")]).toEqual([3, "table\nform"]);
  expect(stage.tickets().map(({ ended }) => ended)).toEqual(["completed", "merged", "merged", "merged"]);
  const story = [/^I have taken/, /^## Plan\n/, /revision 2\n/, /approved revision 2/, /^Every step is done/];
  expect(stage.notices(1)).toEqual(story.map((pattern) => expect.stringMatching(pattern)));
});
