import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../packages/store/src/index.ts";
import { SimulatedHost } from "../simulation/workers.ts";
import { temporaryDirectory } from "../support/tools.ts";
import { start } from "./start.ts";

/** A new pull request in a repository whose base has a check. */
async function opened(defaults = {}, before = (_repo) => {}) {
  const world = await start({ profiles: { defaults } }, ({ repo }) => {
    repo.check("main", "unit", "success");
    before(repo);
  });
  const { repo } = world;
  const { branch, pull } = await world.toReview();
  return {
    world,
    repo,
    check: (result, name = "unit") => repo.check(branch, name, result),
    said: () => [...world.notices(1).slice(1), ...world.notices(pull)].map((text) => text.replace(/\n\n<!--.*/, "")),
    asked: () => repo.reviewRequests.map(({ reviewer }) => reviewer),
    isDraft: () => Boolean(repo.item(pull).pull.draft),
  };
}

test("S-82 nobody is called to a draft that is red; once it passes, each reviewer is asked once", async () => {
  const reviewers = ["outsider", "colleague", "robot", "Maintainer", "acme/docs"];
  const { world, repo, check, said, asked, isDraft } = await opened({ draft: true, reviewers });
  const { url } = world.ticket.pull;
  check("failure");
  await world.pass(15);
  world.worker.report("ready", "Mended the test.", { commits: true });
  await world.pass();
  check("pending");
  await world.pass(30);
  expect([said(), asked(), isDraft()]).toEqual([[], [], true]);
  expect(repo.thread(1)[0].body).toContain(`Waiting for the checks · ${url}`);

  check("success");
  await world.pass(70);
  expect([said(), asked(), isDraft()]).toEqual([
    [`Fixed.\n\nMended the test.\n\nReady for review: ${url}\n\nThe checks pass at commit-2.\n\n@maintainer`],
    ["maintainer", "colleague", "acme/docs"],
    false,
  ]);
  expect(world.log.filter(({ event }) => event === "review.refused")).toMatchObject([
    { refusal: expect.stringContaining("outsider could not be asked") },
  ]);

  repo.comment("colleague", 2, "Rename it");
  await world.pass();
  world.worker.report("ready", "Renamed.", { commits: true });
  await world.pass(30);
  expect(said()).toHaveLength(1);
  check("success");
  await world.pass(70);
  expect([said().at(-1), asked().length]).toEqual([
    expect.stringMatching(/^Renamed.\n\nReady for another.*@colleague/s),
    3,
  ]);
});

test.each([
  ["fails on the base too", "failure", 60, /base branch too: `unit`/],
  ["waits for a person", "action_required", 60, /Waiting for a person: `unit`/],
  ["is skipped", "skipped", 600, /none has run/],
  ["never starts", null, 600, /No check has started/],
])("S-82 a check that %s ends the wait, with the reason, once", async (_, result, seconds, reason) => {
  const { world, repo, check, said, asked } = await opened();
  if (result === "failure") repo.check("main", "unit", "failure");
  if (result) check(result);
  await world.pass(seconds - 20);
  expect(said()).toEqual([]);
  await world.pass(150);
  expect([said(), asked()]).toEqual([[expect.stringMatching(/^Fixed.\n\nReady for review/)], ["maintainer"]]);
  expect(said()[0]).toMatch(reason);
  await world.restart();
  await world.pass(700);
  expect(said()).toHaveLength(1);
});

test("S-82 a failure that comes while the review requests wait for their turn holds back the rest", async () => {
  const outsiders = Array.from({ length: 40 }, (_, index) => `outsider${index}`);
  const { world, check, asked } = await opened({ reviewers: [...outsiders, "colleague"] });
  check("success");
  while (asked().length === 0) await world.pass(1);
  check("failure");
  await world.pass(120);
  expect(asked()).toEqual(["maintainer"]);
  world.worker.report("ready", "Mended the test.", { commits: true });
  await world.pass();
  check("success");
  await world.pass(180);
  expect(asked()).toEqual(["maintainer", "colleague"]);
});

test("S-82 with no checks it is at once, and no draft", async () => {
  const { said, asked, isDraft } = await opened({ draft: true }, (repo) => repo.checks.pop() && repo.suites.pop());
  expect([said(), asked(), isDraft()]).toEqual([[expect.stringContaining("Ready for review")], ["maintainer"], false]);
});

test("S-82 a quick check does not stand for those that other pull requests had", async () => {
  const { world, repo, check, said } = await opened();
  for (const name of ["lint", "unit"]) check("success", name);
  await world.pass(70);
  const second = await world.toReview();
  repo.check(second.branch, "lint", "success");
  await world.pass(70);
  expect([said().length, world.notices(second.issue).length]).toEqual([1, 1]);
  repo.check(second.branch, "unit", "success");
  await world.pass(70);
  expect(world.notices(second.issue).at(-1)).toContain("Ready for review");
});

test("S-82 a person's draft stands, and a repository with no drafts gets a plain pull request", async () => {
  const { world, repo, check, asked, isDraft } = await opened({ draft: true });
  repo.setDraft("maintainer", 2, false);
  repo.setDraft("maintainer", 2, true);
  check("success");
  await world.pass(70);
  expect([isDraft(), asked()]).toEqual([true, []]);

  const plain = await opened({ draft: true }, (repo) => Object.assign(repo, { refusesDrafts: true }));
  expect([plain.isDraft(), plain.world.ticket.status]).toEqual([false, "review"]);
});

test("S-82 an answer with no commit does not wait for the checks, and does not say ready", async () => {
  const { world, repo, check, said, asked } = await opened();
  check("pending");
  repo.comment("maintainer", 1, "Why that way?");
  await world.pass();
  world.worker.report("ready", "Because.");
  await world.pass();
  expect([said(), asked()]).toEqual([
    [expect.stringMatching(/^Fixed.\n\nBecause.\n\nThe checks of .* have yet to pass/)],
    [],
  ]);
  check("success");
  await world.pass(70);
  expect([said().at(-1), asked()]).toEqual([expect.stringMatching(/^Ready for review/), ["maintainer"]]);
});

test("S-82 a failure that overtakes a waiting notice calls nobody", async () => {
  const { world, check, said, asked } = await opened();
  const mend = world.github.fail({ match: /^POST .*comments/, status: 502 });
  check("success");
  await world.pass(30);
  check("failure", "slow");
  await world.pass(90);
  mend();
  await world.pass(120);
  expect([said(), asked()]).toEqual([[expect.stringContaining("cannot be merged as it is")], []]);
});

test("S-29 a waiting notice does not say that the checks pass once one fails, though the base shares it", async () => {
  const { world, repo, check, said } = await opened();
  const mend = world.github.fail({ match: /^POST .*comments/, status: 502 });
  check("success");
  await world.pass(30);
  repo.check("main", "slow", "failure");
  check("failure", "slow");
  await world.pass(90);
  mend();
  await world.pass(120);
  expect(said().join()).toContain("also fails on the base branch");
  expect(said().join()).not.toMatch(/Ready for|checks pass/);
});

test("S-82 S-44 people are called once, wherever the router crashes, and after a restore", async () => {
  for (let fuse = 0; fuse < 18; fuse++) {
    const file = join(temporaryDirectory(), "backup.sqlite");
    const { world, check, said, asked, isDraft } = await opened({ draft: true });
    if (fuse === 17) await world.store.backup(file);
    check("success");
    world.fuse = fuse === 17 ? Infinity : fuse;
    await world.pass(70);
    world.crash();
    if (fuse === 17) Object.assign(world, { store: openStore(file), host: new SimulatedHost(world.clock) });
    await world.start();
    await world.pass(120);
    expect([fuse, said().length, asked(), isDraft()]).toEqual([fuse, 1, ["maintainer"], false]);
  }
});

test.each([
  ["a merge", (repo) => repo.merge("maintainer", 2), /^Fixed\.\n\n\S+ is merged/],
  ["a stop", (repo) => repo.comment("maintainer", 1, "/stop"), /^Fixed\.\n\nStopped/],
])("S-82 a summary that waits for the checks is not lost to %s", async (_, act, notice) => {
  const { world, repo, said } = await opened();
  act(repo);
  await world.pass(15);
  expect(said()).toEqual([expect.stringMatching(notice)]);
});
