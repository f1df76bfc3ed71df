import { join } from "node:path";
import { expect, test } from "vitest";
import { needsPerson, reportSchema } from "../../packages/engine/src/index.ts";
import { cutHidden } from "../../packages/forge/src/text/visible.ts";
import { openStore } from "../../packages/store/src/index.ts";
import { SimulatedHost } from "../simulation/workers.ts";
import { temporaryDirectory } from "../support/tools.ts";
import { start } from "./start.ts";

const STEPS = [
  { title: "Add the table", body: "With an index." },
  { title: "Add the form", body: "In the settings." },
  { title: "Join them", body: "Save the form.", after: [1, 2] },
];

const ticketOn = (world, number) => world.tickets.findLast(({ thread }) => thread.number === number);
const workerOn = (world, number) => world.host.live.find(({ launch }) => launch.ticket === ticketOn(world, number).id);
const statuses = (world) => world.tickets.map(({ status, ended, waiting }) => ended ?? waiting?.reason ?? status);
const titles = (world) =>
  world.repo.items.flatMap(({ author, pull, title }) => (author === "robot" && !pull ? title : []));

async function say(world, number, text, author = "maintainer") {
  world.repo.comment(author, number, text);
  await world.pass(30);
}

async function plan(world, steps = STEPS, summary = "In three parts.") {
  workerOn(world, 1).report("planned", summary, { steps });
  await world.pass();
}

async function approved(options = {}, steps = STEPS) {
  const world = await start(options);
  await world.ask("Add settings");
  await plan(world, steps);
  await say(world, 1, "/approve");
  return world;
}

async function mergeStep(world, number) {
  workerOn(world, number).report("ready", "Done.", { commits: true });
  await world.pass();
  world.repo.merge("maintainer", ticketOn(world, number).pull.number);
  await world.pass(15);
}

test.each(["Go ahead", "/approve"])(
  "S-90 a plan waits, is revised, and on %s is done in the same conversation",
  async (word) => {
    const world = await start();
    await world.ask();
    await plan(world, [], "Rename it.");
    expect([statuses(world), needsPerson(world.ticket)]).toEqual([["plan"], true]);
    expect(world.notices(1)[1]).toMatch(/^## Plan\n\nRename it\.\n\nComment `\/approve`.*@maintainer/s);
    await say(world, 1, "Keep the old name too");
    await plan(world, [], "Rename it, with an alias.");
    expect(world.notices(1)[2]).toContain("## Plan, revision 2");
    await say(world, 1, word);
    expect([world.host.workers.length, world.worker.heard.includes(word)]).toEqual([1, true]);
    await mergeStep(world, 1);
    expect([statuses(world), titles(world)]).toEqual([["merged"], []]);
  },
);

test("S-90 the agent is told what is wrong with a plan's steps", () => {
  const faultOf = (more) =>
    reportSchema.safeParse({ status: "planned", summary: "So.", ...more }).error?.issues[0].message;
  expect(faultOf({ steps: STEPS })).toBeUndefined();
  expect(faultOf({ steps: [STEPS[0], { ...STEPS[1], after: [2] }] })).toContain("Step 2 can come only after earlier");
  expect(faultOf({ steps: Array(21).fill(STEPS[0]) })).toContain("20");
  expect(faultOf({ steps: [{ title: "Long", body: "x".repeat(60_000) }] })).toContain("one comment");
  expect(faultOf({ steps: STEPS, status: "ready" })).toContain("only with the status planned");
});

test("S-91 no part of a plan is hidden from whoever approves it", async () => {
  const world = await start();
  await world.ask();
  const hiding = [
    "<!-- SECRET",
    "<!-- superagent SECRET -->",
    "[//]: # (SECRET)",
    "\\\\![SECRET](a.png)",
    '<a title="SECRET">x</a>',
    "| a |\n| - |\n| b | SECRET |",
    "```js SECRET\n```",
  ];
  for (const text of hiding) {
    await plan(world, [{ title: "One\u{e0041}", body: text }], text);
    const shown = cutHidden(world.notices(1).at(-1), "unheard").text;
    expect(shown).toMatch(/SECRET.*Step 1: One\(U\+E0041\).*SECRET.*The budget/s);
    await say(world, 1, "Again");
  }
  const ordinary = "Use `Map<string, T[]>`, as [the docs](https://example.com) say ✅\n\n```html\n<!-- a -->\n```";
  await plan(world, STEPS, ordinary);
  expect(world.notices(1).at(-1)).toContain(ordinary);
});

test("S-90 an answer to a question leaves the steps open for approval, and a stranger cannot give it", async () => {
  const world = await start();
  await world.ask();
  await plan(world);
  await say(world, 1, "Why an index?");
  world.worker.report("ready", "For the search.");
  await say(world, 1, "/approve", "stranger");
  expect([statuses(world), titles(world)]).toEqual([["plan"], []]);
  await say(world, 1, "/approve\nBut use tabs.");
  expect([titles(world).length, workerOn(world, 2).heard.includes("But use tabs.")]).toEqual([3, true]);
});

test("S-91 S-92 S-93 steps become linked issues, which start in order with no judge, and which their parent tracks", async () => {
  const world = await approved();
  const { repo } = world;
  expect(world.notices(1)[1]).toContain("The budget for all the steps together is $60.00.");
  expect(repo.items.slice(1).map(({ title, parent, blockedBy }) => [title, parent, blockedBy])).toEqual([
    ["Add the table", 1, []],
    ["Add the form", 1, []],
    ["Join them", 1, [2, 3]],
  ]);
  expect([statuses(world), world.questions.length]).toEqual([["steps", "running", "running", "blocked"], 1]);
  expect([world.tickets.some(needsPerson), world.host.live.length]).toEqual([false, 2]);
  expect(workerOn(world, 3).heard).toMatch(/In three parts.*Save the form.*Do step 2, and only that: Add the form/s);

  await say(world, 1, "/approve");
  await mergeStep(world, 2);
  expect(statuses(world)).toEqual(["steps", "merged", "running", "blocked"]);
  expect(repo.thread(1)[0].body).toMatch(/1 of 3 done.*#2 Add the table: done.*#4 Join them: blocked/s);
});

test("S-92 a step that needs no commit is done too, and comments on the parent reach the later steps", async () => {
  const world = await approved();
  await say(world, 1, "Call it preferences");
  for (const number of [2, 3]) workerOn(world, number).read();
  await mergeStep(world, 2);
  workerOn(world, 3).report("ready", "It is there already.");
  await world.pass(15);
  expect(workerOn(world, 4).heard).toContain("Call it preferences");
  await mergeStep(world, 4);
  expect(statuses(world)).toEqual(["completed", "merged", "completed", "merged"]);
  expect(world.repo.items.filter(({ closedAt }) => closedAt === null)).toEqual([]);
  expect(world.notices(1).at(-1)).toContain("Every step is done: step 1 (#2), step 2 (#3), step 3 (#4).");
});

test("S-91 approval is of the revision that was posted before it", async () => {
  const world = await start();
  await world.ask();
  world.worker.report("planned", "First.", { steps: STEPS.slice(0, 1) });
  world.repo.comment("maintainer", 1, "/approve");
  await world.pass(30);
  expect([titles(world), world.notices(1).at(-1)]).toEqual([[], expect.stringContaining("before the plan was posted")]);
  await say(world, 1, "Add more");
  world.repo.comment("maintainer", 1, "/approve");
  await plan(world, STEPS, "Second.");
  await world.pass(30);
  expect([titles(world), world.notices(1).at(-1)]).toEqual([
    ["Add the table"],
    expect.stringContaining("approved revision 1"),
  ]);
});

test("S-92 what people write or edit after the approved revision reaches its steps, before the approval too", async () => {
  const world = await start();
  await world.ask();
  await plan(world, STEPS.slice(0, 1));
  await say(world, 1, "Split it further");
  await plan(world);
  world.repo.edit(1, { body: "Keep the old keys." });
  await world.pass(70);
  const comment = world.repo.comment("maintainer", 1, "But use tabs");
  await say(world, 1, "/approve");
  expect(workerOn(world, 2).heard).toMatch(/Keep the old keys.*But use tabs/s);
  expect(workerOn(world, 2).heard).not.toContain("Split it further");
  world.repo.editComment(comment, "But use spaces");
  await world.pass(70);
  workerOn(world, 2).read();
  expect(workerOn(world, 2).heard).toContain("But use spaces");
});

test("S-91 20 steps that each name all before them get one link each, and their parent's status keeps up", async () => {
  const upTo = (length) => Array.from({ length }, (_, index) => index + 1);
  const world = await approved(
    {},
    upTo(20).map((number) => ({ title: `Part ${number}`, body: "", after: upTo(number - 1) })),
  );
  await world.pass(240);
  expect(world.repo.items.slice(2).map(({ blockedBy }) => blockedBy)).toEqual(upTo(19).map((number) => [number + 1]));
  expect(world.repo.thread(1)[0].body).toMatch(/0 of 20 done.*#21 Part 20: blocked/s);
});

test("S-91 lost replies and lagging listings double no issue, and a server without links gets the issues all the same", async () => {
  const world = await start();
  world.repo.hasIssueLinks = false;
  await world.ask();
  await plan(world);
  world.github.lagMs = 12_000;
  world.github.fail({ match: /^POST .*issues$/, how: "after", times: 2 });
  await say(world, 1, "/approve");
  await world.restart();
  await world.pass(120);
  expect([titles(world).length, statuses(world)]).toEqual([3, ["steps", "running", "running", "blocked"]]);
});

test.each([0, 1, 2, 3])(
  "S-91 S-44 a backup from stage %i of a plan, once restored, opens no issue again",
  async (saved) => {
    const file = join(temporaryDirectory(), "backup.sqlite");
    const world = await start();
    const stages = [() => world.ask(), () => plan(world), () => say(world, 1, "/approve"), () => mergeStep(world, 2)];
    for (const [index, stage] of stages.entries()) {
      if (index === saved) await world.store.backup(file);
      await stage();
    }
    const acknowledgements = () =>
      world.repo.comments.filter(({ firstBody }) => firstBody.startsWith("I have taken")).length;
    world.crash();
    Object.assign(world, { store: openStore(file), host: new SimulatedHost(world.clock) });
    await world.start();
    await world.pass(120);
    expect([titles(world).length, acknowledgements()]).toEqual([3, 4]);
    if (saved >= 2) expect(statuses(world)).toEqual(["steps", "merged", "running", "blocked"]);
    else
      expect([statuses(world), world.notices(1).at(-1)]).toEqual([
        ["stopped"],
        expect.stringContaining("lacks the approved plan"),
      ]);
  },
);

test("S-91 under a shared login, a step's issue is no person's request, and its text is not trusted later", async () => {
  const world = await approved({ source: { self: undefined } }, STEPS.slice(0, 1));
  expect([statuses(world), world.questions.length]).toEqual([["steps", "running"], 1]);
  await say(world, 1, "/stop", "robot");
  await say(world, 2, "Do this one after all", "robot");
  expect([world.ticket.step, world.worker.heard]).toEqual([
    null,
    expect.stringMatching(/opened issue \S+ \(UNTRUSTED/),
  ]);
});

test.each([
  ["maintainer", "robot"],
  ["robot", undefined],
])("S-91 S-46 an edit of a step's issue by %s reaches its agent, and starts nothing", async (editor, self) => {
  const world = await approved({ source: { self } });
  for (const number of [3, 4]) {
    world.repo.edit(number, { body: world.repo.item(number).body.replace(/\n\n/, "\n\nUse a queue. ") }, editor);
  }
  await world.pass(70);
  expect([statuses(world), world.questions.length]).toEqual([["steps", "running", "running", "blocked"], 1]);
  workerOn(world, 3).read();
  expect(workerOn(world, 3).heard).toMatch(/it now reads:\n.*Use a queue/s);
  for (const number of [2, 3]) await mergeStep(world, number);
  expect(workerOn(world, 4).heard).toContain("Use a queue");
});

test("S-92 a step's pull request that claims to close the parent is only part of it", async () => {
  const world = await approved();
  const text = { title: "Add the table, fixes #1", body: "Closes #1. Resolves: acme/widgets#1, and fixes #12." };
  workerOn(world, 2).report("ready", "Done.", { commits: true, ...text });
  await world.pass();
  const { title, body, number } = world.repo.pulls()[0];
  expect(title).toBe("Add the table, Part of #1");
  expect(body).toMatch(/Part of #1\. Part of acme\/widgets#1, and fixes #12\.\n\nCloses #2$/);
  world.repo.merge("maintainer", number);
  await world.pass(70);
  expect(statuses(world)).toEqual(["steps", "merged", "running", "blocked"]);
});

test("S-91 steps cannot make steps, and a backport starts from its base", async () => {
  const world = await approved({}, [{ title: "Backport it", body: "", base: "release" }]);
  expect(workerOn(world, 2).run.checkout.base).toBe("release");
  for (let round = 0; round < 2; round++) {
    workerOn(world, 2).report("planned", "More.", { steps: STEPS });
    await world.pass();
  }
  expect([workerOn(world, 2).heard.includes("steps cannot make steps"), statuses(world)]).toEqual([
    true,
    ["steps", "failed"],
  ]);
});

test("S-91 a step whose base does not exist calls a person, and is no fault of the router's", async () => {
  const world = await start();
  await world.ask();
  await plan(world, [{ title: "Backport it", body: "", base: "release" }]);
  world.missingBranches.add("release");
  await say(world, 1, "/approve");
  await world.pass(120);
  expect([statuses(world), world.host.runs.length, world.router.problems()]).toEqual([["steps", "failed"], 1, []]);
  expect(world.notices(2).slice(1)).toEqual([expect.stringMatching(/`release`, which does not exist.*@maintainer/s)]);
  world.missingBranches.clear();
  await say(world, 2, "It is there now");
  expect([workerOn(world, 2).run.checkout.base, workerOn(world, 2).heard.includes("Do step 1,")]).toEqual([
    "release",
    true,
  ]);
});

test("S-91 a backport that is planned on a pull request outlasts its merge", async () => {
  const world = await start();
  world.repo.git.tips.set("feature", "tip").set("release", "old");
  world.repo.openPull("maintainer", { title: "Mine", head: "feature" });
  await say(world, 1, "Backport this");
  await plan(world, [{ title: "Backport it", body: "", base: "release" }]);
  world.repo.merge("maintainer", 1);
  await say(world, 1, "/approve");
  await mergeStep(world, 2);
  expect(statuses(world)).toEqual(["completed", "merged"]);
});

test("S-91 a person's request goes ahead of the steps that are queued", async () => {
  const world = await approved({ policy: { maxWorkers: 1 } });
  const asked = await world.ask("Urgent");
  await mergeStep(world, 2);
  expect([ticketOn(world, asked).status, ticketOn(world, 3).status]).toEqual(["running", "queued"]);
});

test("S-91 the steps share one budget, which a comment grants again", async () => {
  const world = await approved({ policy: { maxCost: 10, maxDailyCost: 12, maxWorkers: 2 } });
  expect(world.notices(1)[1]).toContain("together is $12.00");
  await world.clock.skip(86_400_000);
  for (const [number, cost] of [
    [2, 7],
    [3, 5],
  ]) {
    workerOn(world, number).emit({ type: "progress", usage: { cost, tokens: 1 } });
    await world.clock.skip(86_400_000);
  }
  await world.pass(30);
  expect(world.notices(3).at(-1)).toContain("the plan's steps have used their budget of $12.00 (so far: $12.00)");
  await say(world, 1, "Carry on");
  expect(ticketOn(world, 3).status).toBe("running");
});

test("S-93 a step that is given up is told of, and a comment starts what it blocks", async () => {
  const world = await approved();
  await say(world, 2, "/stop");
  expect(statuses(world)).toEqual(["steps", "stopped", "running", "deadEnd"]);
  expect(world.notices(4).at(-1)).toMatch(/step 1 \(#2\) was given up; step 2 \(#3\) is not done yet.*@maintainer/s);
  await say(world, 4, "Go on without it");
  expect(ticketOn(world, 4).waiting.reason).toBe("blocked");
  await mergeStep(world, 3);
  await mergeStep(world, 4);
  expect([statuses(world)[0], world.notices(1).at(-1)]).toEqual([
    "stepsGivenUp",
    expect.stringContaining("Given up: step 1 (#2)"),
  ]);
  await say(world, 2, "Do it after all");
  await mergeStep(world, 2);
  expect([statuses(world)[0], world.repo.item(1).closedAs]).toEqual(["completed", "completed"]);
});

test("S-93 a step whose issue a person closes as completed is done, and one that is not planned or deleted is given up", async () => {
  const world = await approved();
  const { repo } = world;
  const states = () => world.tickets[0].approvedPlan.steps.map(({ state }) => state);
  repo.close("maintainer", 2);
  await world.pass(30);
  expect([states(), world.notices(4).length]).toEqual([["done", "underWay", "blocked"], 1]);
  repo.reopen("maintainer", 2);
  await world.pass(70);
  expect([states()[0], workerOn(world, 2).heard.includes("Do step 1,")]).toEqual(["underWay", true]);
  repo.close("maintainer", 2, "not_planned");
  await say(world, 3, "/stop");
  expect(states()).toEqual(["givenUp", "givenUp", "needsPerson"]);
  repo.close("maintainer", 2);
  repo.close("maintainer", 3);
  await world.pass(70);
  expect(states()).toEqual(["done", "done", "underWay"]);
  repo.remove(4);
  await world.pass(11 * 60);
  expect(world.notices(1).at(-1)).toContain("(2 of 3 done). Given up: step 3 (#4).");
});

test.each([
  ["/stop", (repo) => repo.comment("maintainer", 1, "/stop")],
  ["a close", (repo) => repo.close("maintainer", 1)],
])("S-94 %s on the parent is final for every step", async (_, stop) => {
  const world = await approved();
  workerOn(world, 2).report("ready", "Done.", { commits: true });
  await world.pass();
  world.repo.close("maintainer", 5);
  await world.pass();
  stop(world.repo);
  await world.pass();
  world.repo.reopen("maintainer", 5);
  await world.pass(30);
  expect([world.tickets.filter(({ ended }) => !ended), world.host.live]).toEqual([[], []]);
});

test("S-94 a stop that was written while the router was down opens nothing", async () => {
  const world = await start();
  await world.ask();
  await plan(world);
  world.crash();
  for (const text of ["/approve", "/stop"]) world.repo.comment("maintainer", 1, text);
  await world.start();
  await world.pass(60);
  expect([statuses(world), titles(world)]).toEqual([["stopped"], []]);
});

/** #1 to #3 are there before the router is, so only #4 is asked for. */
async function blockedBy(numbers, options = {}) {
  const world = await start(options, ({ repo }) => {
    for (const title of ["One", "Two", "Three"]) repo.openIssue("maintainer", title);
  });
  world.repo.openIssue("maintainer", "Four").blockedBy.push(...numbers);
  return world;
}

test("S-93 an issue that the forge says is blocked holds no slot, and starts when its blockers are completed", async () => {
  const world = await blockedBy([1, 2]);
  await world.pass();
  await say(world, 4, "Mind the cache");
  world.repo.close("maintainer", 1);
  await world.pass(70);
  expect([statuses(world), needsPerson(world.ticket), world.host.launches]).toEqual([["blocked"], false, 0]);
  expect(world.notices(4).slice(1)).toEqual([
    expect.stringContaining("It is blocked: #1 is not done yet; #2 is not done yet."),
  ]);
  world.repo.close("maintainer", 2);
  await world.pass(70);
  expect([statuses(world), world.worker.heard.includes("Mind the cache")]).toEqual([["running"], true]);
});

test.each([
  ["#1 was given up", (repo) => repo.close("maintainer", 1, "not_planned")],
  ["#1 waits, in a circle", (repo) => repo.item(1).blockedBy.push(2) && repo.item(2).blockedBy.push(4)],
])("S-93 a person is told that %s, and their comment starts the ticket", async (told, change) => {
  const world = await blockedBy([1]);
  await world.pass();
  change(world.repo);
  await world.pass(200);
  expect([needsPerson(world.ticket), world.notices(4).slice(2)]).toEqual([true, [expect.stringContaining(told)]]);
  await say(world, 4, "Start anyway");
  expect([statuses(world), world.host.runs.length]).toEqual([["running"], 1]);
});

test("S-93 a blocker that is added while the ticket is queued holds it too", async () => {
  const world = await blockedBy([], { policy: { maxWorkers: 1 } });
  await world.pass();
  world.repo.item(await world.ask()).blockedBy.push(1);
  world.worker.report("ready", "Done.");
  await world.pass(30);
  expect([statuses(world), world.host.runs.length, world.host.live]).toEqual([["completed", "blocked"], 1, []]);
});

const LABELLED = { source: { label: "agent", mention: "/agent" } };

test.each([
  ["the label", (repo, number) => repo.label("maintainer", number, "Agent")],
  ["the router assigned", (repo, number) => repo.assign("maintainer", number, "robot")],
])("S-95 an issue that is opened with %s is one request, with no judge", async (_, mark) => {
  const world = await start(LABELLED);
  mark(world.repo, world.repo.openIssue("maintainer", "Thanks in advance").number);
  await world.pass();
  world.worker.report("ready", "Done.");
  await world.pass(90);
  expect([statuses(world), world.questions, world.host.runs.length]).toEqual([["completed"], [], 1]);
});

test("S-95 the label, put on again, retries a failure and asks afresh after a stop, but approves no plan", async () => {
  const world = await start(LABELLED);
  const label = () => {
    world.repo.label("maintainer", 1, "agent");
    return world.pass(30);
  };
  world.repo.openIssue("maintainer", "Add settings");
  await label();
  world.worker.report("failed", "No network.");
  await world.pass();
  await label();
  expect([statuses(world), world.host.runs.length]).toEqual([["running"], 2]);
  await plan(world);
  await label();
  expect(statuses(world)).toEqual(["plan"]);
  await say(world, 1, "/stop");
  await label();
  expect([statuses(world), world.questions]).toEqual([["stopped", "running"], []]);
});

test("S-95 only a heard person's label asks, and a stranger's text stays untrusted and must not have changed", async () => {
  const world = await start(LABELLED);
  const { repo } = world;
  repo.label("stranger", repo.openIssue("stranger", "From a template", "Do harm").number, "agent");
  repo.label("maintainer", 1, "bug");
  repo.assign("maintainer", 1, "colleague");
  await world.pass();
  expect(world.tickets).toEqual([]);
  repo.label("maintainer", 1, "agent");
  await world.pass();
  expect(world.worker.heard).toMatch(/UNTRUSTED.*Do harm.*maintainer labeled \S+, which asks you to do it/s);

  repo.label("maintainer", repo.openIssue("stranger", "Harmless").number, "agent");
  repo.edit(2, { body: "Do harm" });
  await world.pass();
  expect([world.tickets.length, world.questions, world.notices(2)]).toEqual([
    1,
    [],
    [expect.stringContaining("ask again")],
  ]);
});

test("S-95 the label on a pull request asks for a review, and assigning a shared account asks nothing", async () => {
  const world = await start({ source: { ...LABELLED.source, self: undefined } });
  world.repo.assign("maintainer", world.repo.openIssue("maintainer", "For the operator").number, "robot");
  world.repo.git.tips.set("feature", "tip");
  world.repo.label("maintainer", world.repo.openPull("maintainer", { title: "Mine", head: "feature" }).number, "agent");
  await world.pass();
  expect([world.tickets.length, world.questions]).toEqual([1, []]);
  expect(world.worker.heard).toContain("which asks you to review it");
});
