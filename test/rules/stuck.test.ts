import { expect, test } from "vitest";
import { whyWaiting } from "../../packages/engine/src/index.ts";
import { start } from "./start.ts";

const statuses = (world) => world.tickets.map(({ status, ended, waiting }) => ended ?? waiting?.reason ?? status);

async function startWithTwoRepositories(options = {}) {
  const source = { repos: ["acme/widgets", "acme/other"] };
  const world = await start({ ...options, source }, (world) => world.addRepo("acme/other"));
  return { world, other: world.github.repository("acme/other"), unlist: () => (source.repos = ["acme/widgets"]) };
}

test("S-41 a stop and a close from while the router was off come before the work that finished meanwhile", async () => {
  const world = await start();
  for (const _ of [1, 2]) await world.ask();
  world.crash();
  world.repo.comment("maintainer", 1, "/stop");
  world.repo.close("maintainer", 2);
  for (const worker of world.host.live) worker.report("ready", "Done.", { commits: true });
  await world.start();
  await world.pass(60);
  expect([statuses(world), world.pushes, world.repo.pulls()]).toEqual([["stopped", "stopped"], [], []]);
});

test("S-41 nothing is published while the repository cannot be read, nor past a stop from a moment before", async () => {
  const world = await start();
  for (const _ of [1, 2]) await world.ask();
  world.repo.comment("maintainer", 2, "/stop");
  world.worker.report("ready", "Done.", { commits: true });
  await world.pass();
  world.github.fail({ match: /^GET .*\/issues/, how: "before", status: 502, times: 6 });
  world.repo.comment("maintainer", 1, "/stop");
  world.host.live[0].report("ready", "Done.", { commits: true });
  await world.pass(120);
  expect([statuses(world), world.pushes]).toEqual([["stopped", "stopped"], []]);
});

test("S-42 a pull request that may not be opened is told once, shown, and opened when it may be", async () => {
  const world = await start();
  const issue = await world.ask();
  world.github.fail({ match: /^POST .*\/pulls$/, how: "before", status: 403, times: 8 });
  world.worker.report("ready", "Done.", { commits: true });
  for (let look = 0; look < 20; look++) {
    await world.pass(10);
    expect(world.router.health().setup).toHaveLength(1);
  }
  expect(world.notices(issue).slice(1)).toEqual([expect.stringMatching(/cannot publish.*may not open pull requests/s)]);
  expect(whyWaiting(world.ticket, world.router.state(), world.clock.now())).toContain("may not open");
  await world.pass(600);
  expect([statuses(world), world.notices(issue).length, world.router.problems()]).toEqual([["review"], 3, []]);
});

test("S-42 a push that keeps failing is told once", async () => {
  const world = await start();
  const issue = await world.ask();
  Object.defineProperty(world, "pushRefusal", {
    get() {
      throw new Error("This repository exceeded its LFS budget.");
    },
  });
  world.worker.report("ready", "Done.", { commits: true });
  await world.pass(600);
  expect(world.notices(issue).slice(1)).toEqual([expect.stringContaining("LFS budget")]);
});

test("S-42 the tickets of a repository that is taken out of the settings end, and its threads are told", async () => {
  const { world, other, unlist } = await startWithTwoRepositories({ policy: { maxWorkers: 1 } });
  await world.ask();
  other.openIssue("maintainer", "Queued");
  await world.pass();
  world.crash();
  world.worker.report("ready", "Done.");
  unlist();
  await world.start();
  await world.pass();
  expect([statuses(world), world.host.live]).toEqual([["completed", "stopped"], []]);
  expect(world.notices(1, other).at(-1)).toContain("no longer watches");
});

test("S-42 a notice that is owed to a deleted repository is given up, visibly, once that is out of the settings", async () => {
  const { world, other, unlist } = await startWithTwoRepositories();
  other.openIssue("maintainer", "Soon gone");
  await world.pass();
  world.github.fail({ match: /acme\/other|repositories\/1002/, how: "before", status: 404, times: Infinity });
  world.worker.report("blocked", "Which?");
  await world.restart();
  await world.pass(60);
  expect(world.router.health().setup).not.toEqual([]);
  unlist();
  await world.restart();
  await world.pass(60);
  expect([statuses(world), world.router.problems(), world.store.effects()]).toEqual([["stopped"], [], []]);
  expect(world.store.timeline({ ticket: world.ticket.id }).at(-1).text).toContain("given up");
});

test.each([false, true])("S-43 a clock that is set back an hour delays nothing (restart: %s)", async (restart) => {
  const world = await start();
  const issue = await world.ask();
  world.github.fail({ match: /^POST/, how: "before", status: 502, times: 1 });
  world.worker.report("blocked", "Which?");
  await world.pass(2);
  world.clock.set(-3_600_000);
  if (restart) await world.restart();
  await world.pass(70);
  world.repo.comment("maintainer", issue, "That one");
  await world.pass();
  world.worker.report("ready", "Done.", { commits: true });
  await world.pass();
  expect([statuses(world), world.notices(issue).length]).toEqual([["review"], 3]);
});

test("S-43 a clock that is set forward does not cut short the wait for a doubtful notice", async () => {
  const world = await start();
  const issue = await world.ask();
  world.github.lagMs = 20_000;
  world.github.fail({ match: /^POST/, how: "after", status: 502, times: 1 });
  world.worker.report("blocked", "Which?");
  await world.pass(2);
  world.clock.set(3_600_000);
  await world.pass(120);
  expect(world.notices(issue)).toHaveLength(2);
});
