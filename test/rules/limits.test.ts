import { expect, test } from "vitest";
import { redactAll, whyWaiting } from "../../packages/engine/src/index.ts";
import { start } from "./start.ts";

const statuses = (world) => world.tickets.map(({ status, ended, waiting }) => ended ?? waiting?.reason ?? status);
const spend = (world, cost, tokens = 10) => world.worker.emit({ type: "progress", usage: { cost, tokens } });
const why = (world) => whyWaiting(world.ticket, world.router.state(), world.clock.now());

test("S-22 the judge stops at the day's budget too; requests wait, the router says why, and none is lost", async () => {
  const world = await start({ policy: { maxDailyCost: 1 }, tickMs: 9000 });
  world.judge = async () => ({ kind: "ignore", reason: "Chatter.", usage: { cost: 0.5, tokens: 1 } });
  for (let issue = 0; issue < 4; issue++) await world.ask();
  expect([world.questions.length, world.router.state().today.cost]).toEqual([2, 1]);
  expect(world.router.problems()).toMatchObject([
    { level: "held", problem: expect.stringContaining("budget is spent"), clearsItself: true },
  ]);
  world.crash();
  await world.pass(15 * 3600);
  await world.start();
  await world.pass();
  expect(world.decisions).toHaveLength(4);
});

test("S-22 tickets that are already queued when the day's budget runs out are told so, once", async () => {
  const world = await start({ policy: { maxDailyCost: 1, maxWorkers: 1 } });
  await world.ask();
  const queued = await world.ask();
  world.judge = async () => ({ kind: "accept", reason: "A request.", usage: { cost: 1, tokens: 1 } });
  const last = await world.ask();
  await world.restart();
  await world.pass();
  const told = [expect.stringContaining("Today's budget is spent")];
  expect([world.notices(queued).slice(1), world.notices(last).slice(1)]).toEqual([told, told]);
});

test("S-20 a worker's rejected login holds only runs, and is tried by one worker at a time, ever more rarely", async () => {
  const world = await start();
  world.host.onRun = (worker) => world.clock.after(1000, () => worker.settle({ kind: "login", error: "401" }));
  for (const _ of [1, 2, 3]) await world.ask();
  await world.pass(3600);
  expect([statuses(world), world.questions.length]).toEqual([["queued", "queued", "queued"], 3]);
  expect(world.host.workers.length).toBeLessThanOrEqual(8);
  expect([why(world), world.router.health().setup.length]).toEqual([expect.stringContaining("401"), 1]);

  world.host.onRun = (worker) => worker.emit({ type: "progress", usage: { cost: 0, tokens: 5 } });
  await world.pass(1800);
  expect([statuses(world), world.router.problems()]).toEqual([["running", "running", "running"], []]);
});

test("S-20 the judge's rejected login holds no run, and its probe's cost is counted", async () => {
  const world = await start();
  const issue = await world.ask();
  world.worker.report("blocked", "Which?");
  world.judge = async () => ({ kind: "login", error: "401" });
  await world.ask();
  world.repo.comment("maintainer", issue, "That one");
  await world.pass();
  expect(statuses(world)).toEqual(["running"]);
  world.judge = async () => ({ kind: "ignore", reason: "No.", usage: { cost: 1, tokens: 1 } });
  await world.pass(60);
  expect(world.router.state().today.cost).toBe(2);
});

test("S-22 the thread is told of each cause of delay: a usage limit, then a rejected login", async () => {
  const world = await start();
  const issue = await world.ask();
  world.worker.settle({ kind: "limited", error: "429" });
  await world.pass(310);
  world.worker.settle({ kind: "login", error: "401" });
  await world.pass();
  expect(world.notices(issue).slice(1)).toEqual([
    expect.stringContaining("usage limit"),
    expect.stringContaining("rejected my login"),
  ]);
});

test("S-15 replies pass the cap only up to twice it, then go before the queue; the longest idle workers leave", async () => {
  const world = await start({ policy: { maxWorkers: 1 } });
  for (let issue = 1; issue <= 8; issue++) {
    await world.ask();
    world.worker.report("blocked", "Which?");
  }
  expect(world.host.live.map(({ launch }) => launch.label.slice(0, 2))).toEqual(["#5", "#6", "#7", "#8"]);
  for (const issue of [8, 7, 6, 5, 1, 2]) world.repo.comment("maintainer", issue, "That one");
  await world.pass();
  const running = () => world.tickets.flatMap(({ status, thread }) => (status === "running" ? thread.number : []));
  expect(running()).toEqual([7, 8]);
  world.worker.report("ready", "Done.");
  await world.pass();
  expect(running()).toEqual([6, 7]);
});

test("S-22 a program that answers every notice cannot renew a budget without end; the operator can", async () => {
  const world = await start({ policy: { maxCost: 1 } });
  const issue = await world.ask();
  for (let round = 0; round < 9; round++) {
    if (world.worker.run) spend(world, 1);
    await world.pass();
    world.repo.comment("colleague", issue, "Automatic reply");
    await world.pass();
  }
  expect([statuses(world), world.ticket.usage.cost]).toEqual([["lastBudget"], 6]);
  expect(world.notices(issue)).toHaveLength(7);
  expect(world.notices(issue).at(-1)).toContain("superagent ticket retry");
  world.router.retry(world.ticket.id);
  expect(statuses(world)).toEqual(["running"]);
});

test("S-20 a launch that fails once the worker is up shows in health, and the thread is told when work begins", async () => {
  const world = await start();
  const issue = await world.ask();
  world.worker.leave({ kind: "failed", error: "no such model" });
  await world.pass(1);
  expect([world.router.health().failing, why(world)]).toEqual([
    { workers: "no such model" },
    expect.stringContaining("no such model"),
  ]);
  await world.pass();
  for (const _ of [1, 2]) spend(world, null, 0);
  await world.pass();
  expect(world.notices(issue).slice(1)).toEqual([
    expect.stringContaining("could not start"),
    expect.stringContaining("under way"),
  ]);
  expect(world.router.problems()).toEqual([]);
});

test("S-32 secrets that can be read only once are still redacted everywhere", () => {
  const secrets = new Map([["key", "sk-very-secret"]]);
  expect(redactAll({ a: "sk-very-secret", b: ["x sk-very-secret"] }, secrets.values())).toEqual({
    a: "[REDACTED]",
    b: ["x [REDACTED]"],
  });
});

test("when many pull requests change at once, their reviews are read once, and then only a few at each poll", async () => {
  const world = await start();
  const exchanges = world.github.record();
  const reviewReads = () => exchanges.splice(0).filter(({ path }) => path.includes("/reviews")).length;
  for (let index = 0; index < 30; index++) world.repo.openPull("stranger", { title: "A change", head: `b${index}` });
  await world.pass(5);
  expect(reviewReads()).toBe(30);
  await world.pass(10);
  expect(reviewReads()).toBe(24);
});
