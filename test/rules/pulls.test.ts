import { expect, test } from "vitest";
import { start } from "./start.ts";

const withWorkerAccount = (world) => {
  world.options.source = { workerToken: world.github.token("helper") };
};

test("S-24 S-25 ready with commits opens one pull request that closes the issue, and awaits review", async () => {
  const world = await start();
  const issue = await world.ask();
  world.worker.report("ready", "Done.", { commits: true, title: "Mend the\ntypo", body: "## What\nA typo." });
  await world.pass();
  expect(world.repo.pulls()).toMatchObject([
    { title: "Mend the typo", body: `## What\nA typo.\n\nCloses #${issue}`, pull: { base: "main" } },
  ]);
  expect(world.ticket).toMatchObject({ status: "review", pull: { number: 2 } });
});

test("S-25 ready with uncommitted work goes back to the agent with the reason", async () => {
  const world = await start();
  const issue = await world.ask();
  world.worker.report("ready", "Done.", { commits: true, uncommitted: ["notes.txt"] });
  await world.pass();
  expect(world.worker.heard).toMatch(/not committed.*notes\.txt/s);
  expect([world.pushes, world.notices(issue).length]).toEqual([[], 1]);
});

test("S-25 a pull request whose opening was in doubt is not opened again, though it is merged before it is listed", async () => {
  const world = await start();
  await world.ask();
  world.github.lagMs = 20_000;
  world.github.fail({ match: /^POST .*pulls$/, how: "after", times: 1 });
  world.worker.report("ready", "Done.", { commits: true });
  await world.pass(0.2);
  world.repo.merge("maintainer", 2);
  await world.pass(90);
  expect([world.repo.pulls().length, world.ticket.ended]).toEqual([1, "merged"]);
});

test.each([
  ["#2", "only a full address"],
  ["https://elsewhere.test/acme/widgets/pull/2", "only a full address"],
  ["https://github.test/acme/widgets/pull/1", "cannot find it"],
  ["https://github.test/acme/nothing/pull/1", "cannot find it"],
  ["https://github.test/acme/widgets/pull/2", "helper did not open it"],
])("S-26 a report that names %s goes back to the agent", async (pullRequest, reason) => {
  const world = await start({}, withWorkerAccount);
  await world.ask();
  world.repo.openPull("maintainer", { title: "Theirs", head: "theirs" });
  world.worker.report("ready", "Done.", { pullRequest });
  await world.pass();
  expect([world.ticket.pull, world.worker.heard]).toEqual([null, expect.stringContaining(reason)]);
});

test("S-26 a worker's own pull request in another repository is followed every two minutes, by one ticket only", async () => {
  const world = await start({}, withWorkerAccount);
  const other = world.addRepo("upstream/library");
  other.openPull("helper", { title: "Upstream fix", head: "fix" });
  for (const _ of [1, 2]) {
    await world.ask();
    world.worker.report("ready", "Done.", { pullRequest: "https://github.test/upstream/library/pull/1" });
    await world.pass();
  }
  expect(world.worker.heard).toContain("Another ticket follows");
  other.comment("maintainer", 1, "Add a test");
  await world.pass(125);
  expect(world.host.workers[0].heard).toContain("Add a test");
  other.merge("maintainer", 1);
  await world.pass(125);
  expect(world.tickets[0].ended).toBe("merged");
});

test("S-27 a review and its inline comments arrive as one message, and the answer lands where the person wrote", async () => {
  const world = await start();
  const { issue, pull } = await world.toReview();
  const inline = [1, 2].map((line) => ({ path: "a.js", line, hunk: `@@ hunk ${line}`, body: `Remark ${line}` }));
  world.repo.review("maintainer", pull, { state: "CHANGES_REQUESTED", body: "Two things", inline });
  await world.pass();
  expect(world.worker.run.messages.map(({ text }) => text)).toEqual([
    expect.stringMatching(/requested changes.*Two things.*"a\.js", line 1.*hunk 1.*Remark 1.*line 2.*Remark 2/s),
  ]);
  world.worker.report("ready", "Both done.", { commits: true });
  await world.pass();
  expect([world.notices(issue).length, world.notices(pull), world.repo.pulls().length]).toEqual([
    2,
    [expect.stringMatching(/^Both done/)],
    1,
  ]);
});

test("S-27 a merge ends the ticket as merged, though it closes the issue", async () => {
  const world = await start();
  const { issue, pull } = await world.toReview();
  world.repo.merge("maintainer", pull);
  await world.pass(700);
  expect([world.ticket.ended, world.notices(issue).slice(2)]).toEqual([
    "merged",
    [expect.stringContaining("is merged")],
  ]);
});

test("S-27 a close ends the ticket as closed, and a comment on the issue then starts again, with no mention", async () => {
  const world = await start({ source: { mention: "typo" } });
  const { issue, pull } = await world.toReview();
  world.repo.close("maintainer", pull);
  await world.pass();
  expect(world.notices(issue).at(-1)).toContain("closed without a merge");
  world.repo.comment("maintainer", issue, "Another way, please");
  await world.pass();
  expect(world.tickets.map(({ ended }) => ended)).toEqual(["closed", null]);
});

test("S-28 on a person's pull request the commits go onto its branch, and the ticket completes at ready", async () => {
  const world = await start();
  world.repo.openPull("maintainer", { title: "Mine", head: "feature" });
  world.repo.comment("maintainer", 1, "Agent, add a test");
  await world.pass();
  world.worker.report("ready", "Added.", { commits: true });
  await world.pass();
  expect([world.pushes[0].branch, world.repo.pulls().length, world.ticket.ended]).toEqual(["feature", 1, "completed"]);
});

test("S-28 a pull request from the default branch lends it to no ticket", async () => {
  const world = await start();
  world.repo.openPull("maintainer", { title: "Release", head: "main", base: "stable" });
  world.repo.comment("maintainer", 1, "Agent, add a test");
  await world.pass();
  expect(world.ticket.branch).toMatch(/^superagent\//);
});

test("S-29 once the checks have settled, the failures go in one message, without the cancelled and those of the base", async () => {
  const world = await start();
  const { branch } = await world.toReview();
  const { repo } = world;
  const log = `${"2027-01-01T00:00:00.000Z early\n".repeat(5000)}\x1b[31mexpected 2\x1b[0m\n##[error]exit 1\ncleaning up\n`;
  repo.check(branch, "unit", "failure", { log });
  repo.check(branch, "deploy", "pending", { kind: "status" });
  repo.check(branch, "dropped", "cancelled");
  for (const ref of [branch, "main"]) repo.check(ref, "inherited", "failure");
  await world.pass(60);
  expect(world.ticket.status).toBe("review");
  repo.check(branch, "deploy", "failure", { kind: "status", log: "no quota" });
  await world.pass(6);
  const [{ text }, ...others] = world.worker.run.messages;
  expect(text).toMatch(/"unit" failed.*> early\n> expected 2\n> ##\[error\]exit 1\n\n.*"deploy" failed.*no quota/s);
  expect([others, /dropped|inherited|cleaning/.test(text), text.length < 10_000]).toEqual([[], false, true]);
});

test("S-29 a merge conflict goes to the worker", async () => {
  const world = await start();
  await world.toReview();
  world.repo.git.conflicting = true;
  await world.pass(120);
  expect(world.worker.conversation.filter(({ text }) => text.includes("conflicts with its base"))).toHaveLength(1);
});

test("S-29 after three rounds a person is asked, also when each commit looks green for a moment; the router never merges", async () => {
  const world = await start();
  const { branch, pull } = await world.toReview();
  for (let round = 1; round <= 4; round++) {
    world.repo.check(branch, "lint", "success");
    await world.pass(30);
    world.repo.check(branch, "unit", "failure");
    await world.pass();
    if (round < 4) world.worker.report("ready", "Fixed, I think.", { commits: true });
    await world.pass();
  }
  expect([world.host.runs.length, world.ticket.waiting.reason, world.notices(pull).at(-1)]).toEqual([
    4,
    "checks",
    expect.stringContaining("After 3 rounds"),
  ]);
  world.repo.check(branch, "unit", "success");
  await world.pass(400);
  expect([world.ticket.status, world.repo.item(pull).closedAt]).toEqual(["review", null]);
});

test.each([0, 1, 2, 3, 4, 5, 6, 7])(
  "S-29 scenario 5: a failed check reaches the worker once, wherever the router dies on the way (%i)",
  async (points) => {
    const world = await start();
    const { branch } = await world.toReview();
    await world.pass(400);
    world.repo.check(branch, "unit", "failure");
    world.fuse = points;
    await world.pass(30);
    await world.restart();
    await world.pass(120);
    expect([world.host.runs.length, world.worker.heard.split('"unit" failed').length - 1]).toEqual([2, 1]);
  },
);
