import { expect, test } from "vitest";
import { start } from "./start.ts";

test.each([
  [{ body: "Part of #1; keep it open" }, "Part of #1; keep it open"],
  [{ body: "Fixes acme/widgets#1." }, "Fixes acme/widgets#1."],
  [{ body: "See https://github.test/acme/widgets/issues/1" }, "See https://github.test/acme/widgets/issues/1"],
  [{ body: "A first step.", keepOpen: true }, "A first step.\n\nPart of #1"],
  [
    { body: "Like #12, other/repo#1 and `#1`. <!-- #1 -->" },
    "Like #12, other/repo#1 and `#1`. <!-- #1 -->\n\nCloses #1",
  ],
])("S-52 the report %j gives the description %j", async (report, body) => {
  const world = await start();
  await world.ask();
  world.worker.report("ready", "Done.", { commits: true, ...report });
  await world.pass();
  expect(world.repo.item(2).body).toBe(body);
});

test("S-52 whether the issue closes stays as it is through later reports, until one says otherwise", async () => {
  const world = await start();
  const { pull } = await world.toReview();
  const bodies = [];
  for (const report of [{ keepOpen: true }, { body: "More." }, { keepOpen: false }]) {
    world.repo.comment("maintainer", pull, "Go on");
    await world.pass();
    world.worker.report("ready", "Done.", report);
    await world.pass();
    bodies.push(world.repo.item(pull).body);
  }
  expect(bodies).toEqual(["Fixed.\n\nPart of #1", "More.\n\nPart of #1", "More.\n\nCloses #1"]);
});

test.each([
  [0, []],
  [10, ["closed without a merge", "is open again"]],
  [900, ["closed without a merge", "is open again"]],
])("S-53 a pull request that is closed, and reopened %i s later, is still followed", async (seconds, notices) => {
  const world = await start();
  const { issue, pull } = await world.toReview();
  world.repo.close("maintainer", pull);
  if (seconds > 0) await world.pass(seconds);
  world.repo.reopen("maintainer", pull);
  await world.pass();
  expect(world.notices(issue).slice(2)).toEqual(notices.map((text) => expect.stringContaining(text)));
  world.repo.comment("maintainer", pull, "One more thing");
  await world.pass();
  world.worker.report("ready", "Done.", { commits: true });
  await world.pass();
  world.repo.merge("maintainer", pull);
  await world.pass();
  expect([world.tickets.map(({ ended }) => ended), world.repo.pulls().length]).toEqual([["merged"], 1]);
});

test("S-53 a run that a close cut short goes on at the reopening, but a ticket that another has replaced stays ended", async () => {
  const world = await start();
  const { issue, pull } = await world.toReview();
  world.repo.comment("maintainer", pull, "One more thing");
  await world.pass();
  world.repo.close("maintainer", pull);
  await world.pass();
  world.repo.reopen("maintainer", pull);
  await world.pass();
  expect([world.ticket.status, world.host.live.length]).toEqual(["running", 1]);

  world.repo.close("maintainer", pull);
  await world.pass();
  world.repo.comment("maintainer", issue, "Another way, please");
  await world.pass();
  world.repo.reopen("maintainer", pull);
  await world.pass();
  expect(world.tickets.map(({ ended }) => ended).sort()).toEqual(["closed", null]);
});

test("S-53 a merge in mid-run tells the person who asked that their request is not in it", async () => {
  const world = await start();
  const { pull } = await world.toReview();
  world.repo.comment("maintainer", pull, "One more thing");
  await world.pass();
  world.repo.merge("maintainer", pull);
  await world.pass();
  expect([world.ticket.ended, world.notices(pull)]).toEqual(["merged", [expect.stringContaining("was not published")]]);
});
