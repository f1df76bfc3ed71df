import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openStore } from "../../packages/store/src/index.ts";
import { SimulatedHost } from "../simulation/workers.ts";
import { World } from "../simulation/world.ts";
import { temporaryDirectory } from "../support/tools.ts";
import { start } from "./start.ts";

const statuses = (world) => world.tickets.map(({ status, ended, waiting }) => ended ?? waiting?.reason ?? status);

/** One ticket's life, a step at a time. */
const STORY = [
  (world) => world.repo.openIssue("maintainer", "Fix the typo"),
  (world) => world.worker.report("blocked", "Which?"),
  (world) => world.repo.comment("maintainer", 1, "The first"),
  (world) => world.worker.report("ready", "Fixed.", { commits: true }),
  (world) => world.repo.comment("maintainer", 2, "And the second"),
  (world) => world.worker.report("ready", "Both fixed.", { commits: true }),
  (world) => world.repo.merge("maintainer", 2),
];
const SPANS = [2, 4, 6, 7].flatMap((lost) => Array.from({ length: lost }, (_, saved) => [saved, lost]));

test.each(SPANS)("S-44 a backup from after step %i, restored after step %i, repeats nothing", async (saved, lost) => {
  const file = join(temporaryDirectory(), "backup.sqlite");
  const world = await start();
  for (const [index, step] of STORY.slice(0, lost).entries()) {
    if (index === saved) await world.store.backup(file);
    step(world);
    await world.pass();
  }
  const before = [statuses(world), world.repo.comments.length];
  world.crash();
  const { commits } = world.host;
  Object.assign(world, { store: openStore(file), host: Object.assign(new SimulatedHost(world.clock), { commits }) });
  await world.start();
  await world.pass(120);
  // A ticket that began and ended after the backup is not made again.
  if (saved === 0 && lost === STORY.length) before[0] = [];
  expect([statuses(world), world.repo.comments.length, world.host.runs.length]).toEqual([...before, 0]);

  for (const step of STORY.slice(lost)) {
    step(world);
    await world.pass();
  }
  expect([world.repo.pulls().length, world.notices(1).length, world.notices(2).length]).toEqual([1, 4, 1]);
  expect(world.router.problems()).toEqual([]);
});

test("S-44 work that was under way when its record was lost is done, with no second acknowledgement", async () => {
  const file = join(temporaryDirectory(), "backup.sqlite");
  const world = await start();
  await world.store.backup(file);
  const issue = await world.ask();
  world.crash();
  Object.assign(world, { store: openStore(file), host: new SimulatedHost(world.clock) });
  await world.start();
  await world.pass();
  expect([statuses(world), world.notices(issue).length]).toEqual([["running"], 1]);
});

async function secondRouter(first, login, options = {}) {
  const { clock, github, repo } = first;
  const ids = (function* () {
    for (let id = 1; ; id++) yield `second${id}`;
  })();
  const world = new World({ source: { self: login }, newId: () => ids.next().value, ...options });
  Object.assign(world, { clock, github, repo, host: new SimulatedHost(clock), token: github.token(login) });
  onTestFinished(() => world.close());
  return world.start();
}

test.each([
  ["colleague", 5000],
  ["robot", 5000],
  ["colleague", 9000],
])(
  "S-45 a second router, as %s every %i ms, answers no notice, leaves the work to the first, and says so",
  async (login, tickMs) => {
    const first = await start();
    const second = await secondRouter(first, login, { tickMs });
    await first.pass(1);
    await first.ask();
    await first.pass(30);
    const [winner, loser] = first.ticket?.status === "running" ? [first, second] : [second, first];
    expect([winner.host.live.length, loser.host.live.length]).toEqual([1, 0]);
    winner.worker.report("blocked", "Which?");
    await first.pass(60);
    first.repo.comment("maintainer", 1, "That one");
    await first.pass(60);
    winner.worker.report("ready", "Done.");
    await first.pass(600);
    expect([statuses(winner), loser.host.live]).toEqual([["completed"], []]);
    expect(first.repo.comments.length).toBeLessThanOrEqual(6);
    expect(loser.router.health().failing.router).toContain("Another router");
  },
);

test("S-45 a router that starts later gives way to the first one's ticket, and leaves its pull request alone", async () => {
  const first = await start();
  const { pull } = await first.toReview();
  await first.pass(600);
  const second = await secondRouter(first, "colleague");
  await first.pass(10);
  for (const thread of [1, pull]) {
    first.repo.comment("maintainer", thread, "One more thing");
    await first.pass(30);
    first.worker.report("blocked", "Which?");
    await first.pass(60);
    expect([statuses(first), statuses(second)]).toEqual([["question"], ["stopped"]]);
  }
});

test("S-45 a stranger's forged marker stops nothing", async () => {
  const world = await start();
  const issue = world.repo.openIssue("maintainer", "Fix the typo").number;
  world.repo.comment("stranger", issue, "Mine\n\n<!-- superagent:abc_acknowledged_def -->");
  await world.pass();
  expect([statuses(world), world.router.problems()]).toEqual([["running"], []]);
});

test("S-22 a program that answers every ending gets ten tickets, and one notice that says so", async () => {
  const world = await start();
  const issue = await world.ask();
  for (let round = 0; round < 13; round++) {
    if (world.worker.run) world.worker.report("ready", "Done.");
    await world.pass();
    world.repo.comment("colleague", issue, "Automatic reply");
    await world.pass();
  }
  expect([world.tickets.length, world.notices(issue).length]).toEqual([10, 21]);
  expect(world.notices(issue).at(-1)).toContain("my limit for one thread");
});
