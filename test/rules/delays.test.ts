import { expect, test } from "vitest";
import { whyWaiting } from "../../packages/engine/src/model/holds.ts";
import { start } from "./start.ts";

/** A host whose launches wait until the test lets them go on, or they are cancelled. */
async function startWithSlowHost() {
  const launches = [];
  const world = await start({ policy: { maxMinutes: 1 } }, ({ host }) => {
    const port = host.port.bind(host);
    host.port = (point) => ({
      ...port(point),
      open: (launch, ...rest) =>
        new Promise((resolve, reject) => {
          launches.push({ ...launch, proceed: () => resolve(port(point).open(launch, ...rest)) });
          launch.cancelled.addEventListener("abort", () => reject(new Error("Cancelled.")));
        }),
    });
  });
  await world.ask("The task");
  const shown = () => [whyWaiting(world.tickets[0], world.store.router(), 0), world.router.health().failing];
  return { world, launch: launches[0], shown };
}

test("S-65 a worker that is delayed shows why, and the wait costs no budget and no notice", async () => {
  const { world, launch, shown } = await startWithSlowHost();
  launch.onDelay({ reason: "The quota is full.", isFault: false });
  expect(shown()).toEqual(["The quota is full.", {}]);
  launch.onDelay({ reason: "Unschedulable.", isFault: true });
  expect(shown()).toEqual(["Unschedulable.", { workers: "acme/widgets#1: Unschedulable." }]);
  await world.pass(300);
  launch.proceed();
  await world.pass(10);
  expect([shown(), world.tickets[0].status, world.notices(1).length]).toEqual([[null, {}], "running", 1]);

  launch.onDelay({ reason: "Silent.", isFault: true });
  launch.onDelay(null);
  const events = world.store.timeline({ ticket: launch.ticket }).map(({ event }) => event);
  expect([shown(), events.slice(-2)]).toEqual([
    [null, {}],
    ["worker.delayed", "worker.returned"],
  ]);
});

test("S-65 a stop ends a launch that still waits", async () => {
  const { world, launch, shown } = await startWithSlowHost();
  launch.onDelay({ reason: "Unschedulable.", isFault: true });
  world.repo.comment("maintainer", 1, "/stop");
  await world.pass();
  expect([world.tickets[0].ended, world.tickets[0].assignment, shown()]).toEqual(["stopped", null, [null, {}]]);
});

test("S-38 the status says so while the hour's writes are used up, and no longer once they go on", async () => {
  const world = await start({ source: { pace: { gapMs: 1000, perHour: 2 } } });
  for (const title of ["One", "Two", "Three"]) world.repo.openIssue("maintainer", title);
  await world.pass(60);
  expect(world.router.problems()).toMatchObject([
    { level: "held", problem: expect.stringContaining("writes to GitHub are used up"), clearsItself: true },
  ]);
  expect(world.router.feeds()).toMatchObject([{ error: null }]);
  world.clock.skip(3_600_000);
  await world.pass(60);
  expect([world.router.problems(), world.notices(3).length]).toEqual([[], 1]);
});
