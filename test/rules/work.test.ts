import { expect, test } from "vitest";
import { isSilent } from "../../packages/engine/src/index.ts";
import { start } from "./start.ts";

const statuses = (world) => world.tickets.map(({ status, ended, waiting }) => ended ?? waiting?.reason ?? status);
const spend = (world, cost) => world.worker.emit({ type: "progress", usage: { cost, tokens: 10 } });

test("S-15 beyond MAX_WORKERS tickets queue, oldest first, repositories taking turns", async () => {
  const world = await start({ policy: { maxWorkers: 1 }, source: { repos: ["acme/widgets", "acme/other"] } }, (world) =>
    world.addRepo("acme/other"),
  );
  for (const title of ["a1", "a2", "a3", "a4"]) await world.ask(title);
  for (const title of ["b1", "b2"]) world.github.repository("acme/other").openIssue("maintainer", title);
  await world.pass();
  for (let done = 0; done < 6; done++) {
    expect(world.store.counts().running).toBe(1);
    world.worker.report("ready", "Done.");
    await world.pass(1);
  }
  expect(world.host.workers.map(({ launch }) => launch.label.slice(-2))).toEqual(["a1", "a2", "b1", "a3", "b2", "a4"]);
});

test("S-15 a parked worker gives up its slot and resumes at once; one that has gone waits for a slot", async () => {
  const world = await start({ policy: { maxWorkers: 1 } });
  for (const _ of [1, 2]) {
    await world.ask();
    world.worker.report("blocked", "Which?");
  }
  world.worker.leave();
  await world.ask();
  for (const issue of [1, 2]) world.repo.comment("maintainer", issue, "That one");
  await world.pass();
  expect(statuses(world)).toEqual(["running", "queued", "running"]);
  for (const worker of world.host.live) worker.report("ready", "Done.");
  await world.pass();
  expect(world.worker.run.messages.map(({ seq }) => seq)).toEqual([1, 2]);
  expect(world.worker.conversation).toHaveLength(2);
});

test("S-16 comments go straight to the worker, in order; a report from before the last one does not end the ticket", async () => {
  const world = await start();
  const issue = await world.ask();
  for (const text of ["Thanks, first", "second"]) world.repo.comment("maintainer", issue, text);
  await world.pass();
  expect(world.questions).toHaveLength(1);
  world.worker.report("ready", "Too early.");
  await world.pass();
  expect(world.worker.heard).toMatch(/first.*second.*was not posted/s);
  world.worker.report("ready", "Complete.");
  await world.pass();
  expect(world.notices(issue).slice(1)).toEqual([expect.stringMatching(/^Complete/)]);
});

test("S-16 while a ticket awaits review, thanks start no run, and go along with the next", async () => {
  const world = await start();
  const { pull } = await world.toReview();
  world.repo.comment("colleague", pull, "Thanks!");
  await world.pass();
  expect(statuses(world)).toEqual(["review"]);
  world.repo.comment("maintainer", pull, "Rename it");
  await world.pass();
  expect(world.worker.heard).toMatch(/For context only.*Thanks!.*Rename it/s);
});

test.each([
  ["ready", "completed", /^Words\.\n\nComment here/],
  ["blocked", "question", /^Words\.\n\nAnswer in a comment/],
  ["failed", "failed", /could not finish.*Words\..*try again/s],
  ["cancelled", "dropped", /dropped.*Words\..*Ask again/s],
])(
  "S-17 S-18 a report of %s leaves the ticket %s, and one notice says what to do next",
  async (status, state, notice) => {
    const world = await start();
    const issue = await world.ask();
    world.worker.report(status, "Words.");
    await world.pass(600);
    expect(statuses(world)).toEqual([state]);
    expect(world.notices(issue).slice(1)).toEqual([expect.stringMatching(notice)]);
  },
);

test("S-17 a run with no report is reminded once, then counts as failed", async () => {
  const world = await start();
  const issue = await world.ask();
  for (const state of ["running", "failed"]) {
    world.worker.settle({ kind: "silent" });
    await world.pass();
    expect(statuses(world)).toEqual([state]);
  }
  expect(world.worker.heard).toContain("without calling ticket_report");
  expect(world.notices(issue).slice(1)).toEqual([expect.stringContaining("without a report")]);
});

test("S-17 a run that a person interrupts parks in silence, and a run that they begin can report", async () => {
  const world = await start();
  const issue = await world.ask();
  world.worker.settle({ kind: "interrupted" });
  await world.pass();
  expect([statuses(world), world.notices(issue).length]).toEqual([["interrupted"], 1]);
  world.worker.resume();
  world.worker.report("ready", "Done by hand.");
  await world.pass();
  expect(statuses(world)).toEqual(["completed"]);
});

test("S-18 a refused push goes to the worker once, then to the thread with the reason", async () => {
  const world = await start();
  world.pushRefusal = "Commits must be signed.";
  const issue = await world.ask();
  for (const state of ["running", "push"]) {
    world.worker.report("ready", "Done.", { commits: true });
    await world.pass();
    expect(statuses(world)).toEqual([state]);
  }
  expect(world.worker.heard).toContain("> Commits must be signed.");
  expect(world.notices(issue).slice(1)).toEqual([expect.stringMatching(/Commits must be signed.*commits are kept/s)]);
});

test.each(["before", "after", "cut"])(
  "S-18 a notice whose posting fails %s it takes effect appears once, though listings lag",
  async (how) => {
    const world = await start();
    const issue = await world.ask();
    world.github.lagMs = 20_000;
    world.github.fail({ match: /^POST/, how, status: 502, times: 1 });
    world.worker.report("blocked", "Which?");
    await world.pass(2);
    await world.restart();
    await world.pass(120);
    expect(world.notices(issue)).toHaveLength(2);
  },
);

test("S-18 a locked thread refuses a notice for good, and holds up nothing", async () => {
  const world = await start();
  world.repo.item(await world.ask()).locked = true;
  world.worker.report("ready", "Done.");
  await world.pass();
  expect(world.log.filter(({ event }) => event === "outbox.refused")).toHaveLength(1);
  expect(world.store.effects()).toEqual([]);
});

test("S-19 scenario 2: a crash earns one fresh worker; after a second, a comment starts one run", async () => {
  const world = await start();
  const issue = await world.ask();
  world.repo.comment("maintainer", issue, "Unread at the crash");
  await world.pass();
  world.worker.crash("first cause");
  await world.pass();
  expect(world.worker.heard).toMatch(/Unread at the crash.*crashed.*first cause/s);
  world.worker.crash("second cause");
  await world.pass(600);
  expect([statuses(world), world.host.workers.length]).toEqual([["crashed"], 2]);
  expect(world.notices(issue).slice(1)).toEqual([
    expect.stringContaining("first cause"),
    expect.stringMatching(/again.*second cause/s),
  ]);
  world.repo.comment("maintainer", issue, "Try again");
  await world.pass();
  expect([statuses(world), world.host.workers.length]).toEqual([["running"], 3]);
});

test("S-19 a crash frees its slot at once, and a restart ends the wait after a second crash", async () => {
  const world = await start({ policy: { maxWorkers: 1 } });
  await world.ask();
  await world.ask();
  for (const _ of [1, 2]) {
    world.worker.crash();
    await world.pass(0);
  }
  expect(statuses(world)).toEqual(["crashed", "running"]);
  await world.restart();
  expect(statuses(world)).toEqual(["queued", "running"]);
});

test("S-19 scenario 1: a worker that dies after its pull request exists leaves one ticket, which still follows it", async () => {
  const world = await start();
  const { pull } = await world.toReview();
  world.worker.crash();
  await world.pass();
  expect([statuses(world), world.repo.pulls().length]).toEqual([["review"], 1]);
  world.repo.merge("maintainer", pull);
  await world.pass();
  expect(statuses(world)).toEqual(["merged"]);
});

test("S-20 a failing launch is retried with back-off, with one notice that quotes the error", async () => {
  const world = await start();
  world.host.launchError = "no space left";
  const issue = await world.ask();
  await world.pass(600);
  expect(world.host.launches).toBe(7);
  expect(world.notices(issue).slice(1)).toEqual([expect.stringContaining("no space left")]);
  expect(world.router.health().failing.workers).toBe("no space left");
  world.host.launchError = null;
  await world.pass(600);
  expect([statuses(world), world.router.health().failing]).toEqual([["running"], {}]);
});

test("S-20 a rejected login holds all work, as waiting for setup, until the model takes it again", async () => {
  const world = await start();
  await world.ask();
  const { judge } = world;
  world.judge = async () => ({ kind: "login", error: "401" });
  world.worker.settle({ kind: "login", error: "401" });
  await world.ask();
  await world.pass(600);
  expect([statuses(world), world.host.live]).toEqual([["queued"], []]);
  expect(world.router.health().setup).toEqual([
    { problem: expect.stringContaining("401"), fix: expect.stringContaining("superagent login") },
  ]);
  world.judge = judge;
  await world.pass(70);
  expect([statuses(world), world.router.health().setup]).toEqual([["running", "running"], []]);
});

test("S-21 a run that is silent for 15 minutes is flagged, and keeps running with nothing posted", async () => {
  const world = await start();
  const issue = await world.ask();
  const flagged = () => isSilent(world.ticket, world.clock.now());
  await world.pass(14 * 60);
  expect(flagged()).toBe(false);
  await world.pass(60);
  expect([flagged(), statuses(world), world.notices(issue).length]).toEqual([true, ["running"], 1]);
  spend(world, null);
  expect(flagged()).toBe(false);
});

test("S-22 past MAX_COST, the judge's share included, a ticket parks and says so; a comment grants the same again", async () => {
  const world = await start({ policy: { maxCost: 5 } });
  world.judge = async () => ({ kind: "accept", reason: "Yes.", usage: { cost: 1, tokens: 5 } });
  const issue = await world.ask();
  spend(world, 4);
  await world.pass();
  expect(world.notices(issue).at(-1)).toMatch(/budget of \$5.*cost \$5\.00/);
  world.repo.comment("maintainer", issue, "Go on");
  for (const [cost, state] of [
    [4, "running"],
    [1, "budget"],
  ]) {
    await world.pass();
    spend(world, cost);
    await world.pass();
    expect(statuses(world)).toEqual([state]);
  }
  expect(world.ticket.usage).toMatchObject({ cost: 10, tokens: 35 });
});

test("S-22 MAX_MINUTES holds where the cost is unknown, and counts only running time", async () => {
  const world = await start({ policy: { maxMinutes: 10 } });
  const issue = await world.ask();
  await world.pass(300);
  world.worker.report("blocked", "Which?");
  await world.pass(3600);
  world.repo.comment("maintainer", issue, "That");
  await world.pass(280);
  expect(statuses(world)).toEqual(["running"]);
  await world.pass(40);
  expect(world.notices(issue).at(-1)).toMatch(/cost unknown, 10 minutes/);
});

test("S-22 past MAX_DAILY_COST no run starts until the next day", async () => {
  const world = await start({ policy: { maxDailyCost: 3, maxMinutes: 1e6 }, tickMs: 9000 });
  await world.ask();
  spend(world, 3);
  world.worker.report("blocked", "Which?");
  world.repo.comment("maintainer", 1, "That one");
  await world.ask();
  expect([statuses(world), world.notices(1).at(-1)]).toEqual([["queued"], expect.stringContaining("midnight")]);
  world.crash();
  await world.pass(14.9 * 3600);
  await world.start();
  expect(statuses(world)).toEqual(["queued"]);
  await world.pass(400);
  expect(statuses(world)).toEqual(["running", "running"]);
});

test("S-22 a usage limit parks the work, says so once, and resumes it later", async () => {
  const world = await start();
  const issue = await world.ask();
  for (const _ of [1, 2]) {
    world.worker.settle({ kind: "limited", error: "429" });
    await world.pass();
    expect(statuses(world)).toEqual(["limit"]);
    await world.pass(600);
  }
  expect([statuses(world), world.host.workers.length]).toEqual([["running"], 1]);
  expect(world.notices(issue).slice(1)).toEqual([expect.stringContaining("usage limit")]);
});

test.each([
  ["a close", (world) => world.repo.close("maintainer", 1)],
  ["/stop", (world) => world.repo.comment("maintainer", 1, " /stop\r\n")],
  ["the panel", (world) => world.router.stop(world.ticket.id, "the panel")],
])("S-23 %s is final, with one notice; asking again makes a new ticket", async (_, stop) => {
  const world = await start();
  await world.ask();
  stop(world);
  await world.pass();
  world.worker.emit({
    type: "settled",
    run: 1,
    read: 1,
    ms: 0,
    outcome: { kind: "report", report: { status: "ready", summary: "Late." } },
  });
  await world.restart();
  await world.pass();
  expect([statuses(world), world.host.live, world.router.retry(world.ticket.id)]).toEqual([["stopped"], [], false]);
  expect(world.notices(1).slice(1)).toEqual([expect.stringMatching(/^Stopped/)]);
  world.repo.comment("maintainer", 1, "Do it after all");
  await world.pass();
  expect(statuses(world)).toEqual(["stopped", "running"]);
});

test("S-23 a stop during publishing pushes nothing", async () => {
  const world = await start({ pushMs: 20_000 });
  await world.ask();
  world.worker.report("ready", "Done.", { commits: true });
  world.repo.comment("maintainer", 1, "/stop");
  await world.pass(60);
  expect([statuses(world), world.pushes, world.repo.pulls()]).toEqual([["stopped"], [], []]);
});

test("S-23 /stop withdraws a request that is still with the judge", async () => {
  const world = await start();
  world.judge = (_, signal) => world.clock.sleep(30_000, signal).then(() => ({ kind: "accept", reason: "Yes." }));
  world.repo.comment("maintainer", await world.ask(), "/stop");
  await world.pass(60);
  expect([world.tickets, world.notices(1)]).toEqual([[], [expect.stringContaining("before any work began")]]);
});

test.each(["deleted", "transferred"])(
  "S-23 an issue that is %s stops its ticket; absence from a listing does not",
  async (how) => {
    const world = await start();
    await world.ask();
    world.github.lagMs = Infinity;
    await world.pass(1300);
    expect(statuses(world)).toEqual(["running"]);
    world.repo.remove(1, how);
    await world.pass(610);
    expect(statuses(world)).toEqual(["stopped"]);
  },
);

test("S-23 closing the issue does not stop a ticket that has an open pull request", async () => {
  const world = await start();
  const { issue } = await world.toReview();
  world.repo.close("maintainer", issue);
  await world.pass(700);
  expect(statuses(world)).toEqual(["review"]);
});

test("S-32 scenario 11: a report of 70,000 characters gives one shortened notice with its marker", async () => {
  const world = await start();
  const issue = await world.ask();
  world.worker.report("ready", `\`\`\`\n${"a line of output\n".repeat(4200)}`);
  await world.pass(120);
  expect(world.notices(issue).slice(1)).toEqual([
    expect.stringMatching(/output\n```\n\n_\(Cut short here.*\n\n@maintainer\n\n<!-- superagent:\w+ -->$/),
  ]);
});

test("S-35 a new router adopts a worker, and gets what it reported meanwhile", async () => {
  const world = await start();
  await world.ask();
  world.crash();
  world.worker.report("blocked", "Which?");
  await world.start();
  await world.pass();
  expect([statuses(world), world.host.workers.length]).toEqual([["question"], 1]);
  expect(world.log.map(({ event }) => event)).toContain("worker.adopted");
});

test("a worker's malformed event is logged and passed over", async () => {
  const world = await start();
  await world.ask();
  world.worker.emit({ type: "settled", outcome: 7 });
  world.worker.report("ready", "Done.");
  await world.pass();
  expect(world.log.map(({ event }) => event)).toContain("worker.malformed");
  expect(statuses(world)).toEqual(["completed"]);
});

test("S-36 the newest finished workspaces are kept, and every live one", async () => {
  const world = await start({ keepWorkspaces: 1 });
  await world.ask();
  for (const _ of [1, 2]) {
    await world.ask();
    world.worker.report("ready", "Done.");
  }
  await world.pass();
  expect(world.tickets.map(({ id }) => world.host.rules.keepsWorkspace(id))).toEqual([true, false, true]);
});
