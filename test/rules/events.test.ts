import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { start } from "./start.ts";

test("a listener gets the timeline's events in order, each with its ticket as it then stood", async () => {
  const world = await start();
  const events = [];
  const stopListening = world.router.onEvent((event) => events.push(event));
  const { pull } = await world.toReview();
  const { id } = world.ticket;
  expect(events.map((event) => ({ ...event, ticket: event.ticket.id }))).toEqual(world.store.timeline({ ticket: id }));
  const named = (name) => events.find(({ event }) => event === name);
  expect(named("run.started").ticket).toMatchObject({ status: "running", needsPerson: false });
  expect(named("pull.ready")).toMatchObject({
    fields: { url: world.ticket.pull.url },
    ticket: { status: "review", pull: { number: pull } },
  });

  world.repo.openIssue("stranger", "Spam");
  await world.pass();
  expect(events.at(-1)).toMatchObject({ event: "intake.filtered", ticket: null, fields: { author: "stranger" } });
  stopListening();
  world.router.setPaused(true);
  expect(events.at(-1).event).toBe("intake.filtered");
});

test("a listener may act on the router or spoil its event, and the next still gets all events whole and in order", async () => {
  const world = await start();
  world.router.onEvent(({ event, ticket }) => {
    ticket.thread.number = 999;
    if (event === "ticket.waiting") world.router.stop(ticket.id, "a listener");
  });
  const events = [];
  world.router.onEvent(({ event }) => events.push(event));
  const issue = await world.ask();
  world.worker.report("blocked", "Which one?");
  await world.pass();
  expect(events).toEqual(world.store.timeline({ ticket: world.ticket.id }).map(({ event }) => event));
  expect(world.notices(issue).at(-1)).toContain("a listener");
});

test("a listener that throws or rejects is logged, and the router goes on", async () => {
  const world = await start();
  for (const listen of [world.router.subscribe, world.router.onEvent]) {
    listen(() => JSON.parse("thrown"));
    listen(() => Promise.reject(new Error("rejected")));
  }
  await world.toReview();
  const errors = new Set(world.log.filter(({ event }) => event === "listener.failed").map(({ error }) => error));
  expect([...errors]).toEqual([expect.stringContaining("thrown"), "rejected"]);
  expect([world.ticket.status, world.router.health().failing]).toEqual(["review", {}]);
});

test("an outage is one change of health, and its end another", async () => {
  const world = await start();
  const changes = [];
  world.router.onEvent(({ event, fields }) => event === "health.changed" && changes.push(fields.status));
  const { poll } = world.source;
  let tries = 0;
  world.source.poll = () => Promise.reject(new Error(`No answer to request ${++tries}.`));
  await world.pass(60);
  world.source.poll = poll;
  await world.pass();
  expect(changes).toEqual(["failing", "healthy"]);
});

test("a router runs only once at a time, and stops at a time limit to which nothing else refers", async () => {
  const world = await start();
  const { router } = world;
  await expect(router.run(new AbortController().signal)).rejects.toThrow("running already");
  await router.close();
  let hasStopped = false;
  router.run(AbortSignal.timeout(1000)).then(() => (hasStopped = true));
  setFlagsFromString("--expose-gc");
  await new Promise(setImmediate).then(() => runInNewContext("gc")());
  await expect.poll(() => hasStopped).toBe(true);
});
