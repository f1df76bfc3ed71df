import { expect, test } from "vitest";
import { whyWaiting } from "../../packages/engine/src/index.ts";
import { start } from "./start.ts";

const statuses = (world) => world.tickets.map(({ status, waiting }) => waiting?.reason ?? status);
const said = (world) => world.repo.comments.map(({ body }) => body).join("\n");

/** As a real worker does: it spends what it may, and ends the run. */
function useUp(worker) {
  worker.emit({ type: "progress", usage: { cost: worker.run.allowance.cost, tokens: 1 } });
  worker.settle({ kind: "halted" });
}

test("S-58 a run gets a share of the day's budget, and the next goes on without a word until the ticket's is spent", async () => {
  const world = await start({ policy: { maxCost: 5, maxDailyCost: 8, maxWorkers: 2 } });
  world.host.onRun = (worker) => world.clock.after(1000, () => useUp(worker));
  await world.ask();
  await world.pass(30);
  expect(world.host.runs.map(({ allowance }) => Number(allowance.cost.toFixed(1)))).toEqual([2, 2, 1]);
  expect([statuses(world), world.repo.comments.length, world.router.state().reserved]).toEqual([["budget"], 2, 0]);
});

test("S-58 allowances together never pass what the day has left, also after a restart", async () => {
  const world = await start({ policy: { maxDailyCost: 8, maxWorkers: 2 } });
  await world.ask();
  const first = world.worker;
  for (const _ of [1, 2, 3]) {
    useUp(first);
    await world.pass(1);
  }
  await world.ask();
  world.crash();
  await world.start();
  await world.pass(1);
  expect(statuses(world)).toEqual(["running", "queued"]);
  expect(whyWaiting(world.tickets[1], world.router.state(), world.clock.now())).toContain("reserved");
  first.report("blocked", "Which?");
  await world.pass(1);
  const { today, reserved } = world.router.state();
  expect([statuses(world), today.cost + reserved]).toEqual([["question", "running"], expect.closeTo(8)]);
});

test("S-58 only the time that the worker counts is running time: not sleep, downtime or the time before a crash", async () => {
  const world = await start({ policy: { maxMinutes: 10 } });
  await world.ask();
  world.worker.emit({ type: "allowed", run: 1 });
  world.worker.emit({ type: "elapsed", ms: 60_000 });
  await world.pass(3600);
  world.crash();
  await world.pass(3600);
  await world.start();
  await world.pass(900);
  world.worker.emit({ type: "progress", usage: { cost: null, tokens: 1 } });
  world.worker.crash();
  await world.pass(5);
  expect([statuses(world), world.ticket.usage.ms, world.host.runs.at(-1).allowance.ms]).toEqual([
    ["running"],
    60_000,
    540_000,
  ]);
});

test("S-59 a model that is unavailable for a moment is waited out in silence, and one that stays so is named", async () => {
  const world = await start({ tickMs: 9000 });
  let until = world.clock.now() + 40_000;
  world.host.onRun = (worker) =>
    world.clock.after(1000, () =>
      world.clock.now() < until
        ? worker.settle({ kind: "unavailable", error: "529 Overloaded" })
        : worker.report("blocked", "Which?"),
    );
  await world.ask();
  await world.pass(120);
  expect([statuses(world), said(world)]).toEqual([["question"], expect.not.stringContaining("529")]);

  until = Infinity;
  await world.ask();
  await world.pass(600);
  expect([statuses(world)[1], said(world).split("529").length - 1]).toEqual(["model", 1]);
  await world.pass(3 * 3600);
  expect([statuses(world)[1], said(world).split("529").length - 1]).toEqual(["failed", 2]);
});

test("S-59 the judge is asked until the model answers, and the request is not given up", async () => {
  const world = await start();
  const { judge } = world;
  world.judge = async () => ({ kind: "error", error: "503", isPassing: true });
  await world.ask();
  await world.pass(60);
  expect(world.router.problems()).toMatchObject([{ problem: expect.stringContaining("503") }]);
  world.judge = judge;
  await world.pass(70);
  expect(statuses(world)).toEqual(["running"]);
});

test("S-59 a conversation that is too long is begun anew twice, and then the cause is named", async () => {
  const world = await start();
  world.host.onRun = (worker) =>
    world.clock.after(1000, () => worker.settle({ kind: "tooLong", error: "prompt is too long" }));
  await world.ask();
  await world.pass(30);
  expect([world.host.runs.length, statuses(world), said(world)]).toEqual([
    3,
    ["failed"],
    expect.stringContaining("prompt is too long"),
  ]);
});

test("S-58 a router that parks halts every run without a word, and the next one carries on", async () => {
  const world = await start();
  for (const _ of [1, 2]) await world.ask();
  world.router.park();
  await world.pass(5);
  expect([statuses(world), world.host.live.map(({ run }) => run)]).toEqual([
    ["queued", "queued"],
    [null, null],
  ]);
  world.crash();
  await world.start();
  await world.pass(5);
  expect([statuses(world), world.repo.comments.length]).toEqual([["running", "running"], 2]);
});
