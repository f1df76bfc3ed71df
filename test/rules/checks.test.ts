import { expect, test } from "vitest";
import { start } from "./start.ts";

async function inReview(options) {
  const world = await start(options);
  const { branch, pull } = await world.toReview();
  const check = (name, result, more) => world.repo.check(branch, name, result, more);
  return { world, branch, pull, check, told: () => world.notices(pull) };
}

async function onPersonsPull() {
  const world = await start();
  world.repo.git.tips.set("feature", "theirs");
  world.repo.openPull("maintainer", { title: "Mine", head: "feature" });
  world.repo.check("feature", "unit", "failure", { log: "expected 2" });
  world.repo.comment("maintainer", 1, "CI is red, fix it");
  await world.pass();
  const push = async () => {
    world.worker.report("ready", "Fixed, I think.", { commits: true });
    await world.pass();
  };
  return { world, push, check: (result) => world.repo.check("feature", "unit", result), told: () => world.notices(1) };
}

const said = (world) =>
  world.store
    .timeline({ ticket: world.ticket.id })
    .map(({ text }) => text)
    .join("\n");

test.each([
  ["success", "passing", "passed"],
  ["failure", "failing", "failed"],
  ["timed_out", "failing", "failed"],
  ["startup_failure", "failing", "failed"],
  ["cancelled", "unknown", "inconclusive"],
  ["stale", "unknown", "inconclusive"],
  ["something_new", "unknown", "inconclusive"],
  ["action_required", "unknown", "waiting"],
  ["waiting", "unknown", "waiting"],
  ["queued", "unknown", "running"],
  ["requested", "unknown", "running"],
  ["in_progress", "unknown", "running"],
  ["skipped", "unknown", "skipped"],
  ["neutral", "unknown", "skipped"],
])("S-29 a commit whose one check is %s is %s, and nothing waits in silence", async (result, state, outcome) => {
  const { world, check, told } = await inReview();
  check("unit", result);
  await world.pass(outcome === "running" ? 3700 : 70);
  expect(world.ticket.checks).toMatchObject({ state, names: { [outcome]: ["unit"] } });
  expect([world.host.runs.length, said(world).includes("The checks pass")]).toEqual([
    state === "failing" ? 2 : 1,
    state === "passing",
  ]);
  const isOpen = state === "unknown" && outcome !== "skipped";
  expect(told()).toEqual(isOpen ? [expect.stringMatching(/not known.*`unit`/s)] : []);
});

test.each([
  { annotations: [{ message: "The job has exceeded the maximum execution time of 10m0s" }] },
  { log: "##[error]The job running on runner 3 has exceeded the maximum execution time of 10 minutes.\n" },
])("S-29 a job that was cancelled for its time is failing (%#)", async (evidence) => {
  const { world, check } = await inReview();
  check("lint", "success");
  check("unit", "cancelled", evidence);
  await world.pass();
  expect(world.worker.heard).toMatch(/"unit" failed.*maximum execution time/s);
});

test("S-29 any other cancellation is told once, also over a restart, and so is the rerun that passes", async () => {
  const { world, check, told } = await inReview();
  check("lint", "success");
  check("unit", "cancelled", { log: "##[error]The operation was canceled.\n" });
  await world.pass(400);
  await world.restart();
  await world.pass(700);
  check("unit", "success");
  await world.pass(70);
  expect([world.host.runs.length, ...told()]).toEqual([
    1,
    expect.stringMatching(/Cancelled.*`unit`/),
    expect.stringContaining("checks pass"),
  ]);
});

test.each(["Waiting for approval", ""])(
  "S-29 beside a pending status (%j), a failure arrives within two minutes, and the thread names what waits",
  async (log) => {
    const { world, check, told } = await inReview();
    check("deploy", "pending", { kind: "status", log });
    await world.pass(1900);
    check("unit", "failure");
    await world.pass(120);
    expect([world.host.runs.length, told().at(-1)]).toEqual([2, expect.stringMatching(/Failing: `unit`.*: `deploy`/s)]);
  },
);

test("S-29 ready with no commit on a red check is told as still red; green, red, green on one commit clears the wait", async () => {
  const { world, check, told } = await inReview();
  check("unit", "success");
  await world.pass(400);
  check("unit", "failure");
  await world.pass(70);
  world.worker.report("ready", "It is flaky.");
  await world.pass(700);
  expect([world.host.runs.length, world.ticket.waiting.reason, ...told()]).toEqual([
    2,
    "checks",
    expect.stringMatching(/^It is flaky.*still red.*`unit`/s),
  ]);
  expect(told()[0]).not.toMatch(/ready|rounds/i);
  check("unit", "success");
  await world.pass(70);
  expect([world.ticket.status, world.ticket.checks.state, told().length]).toEqual(["review", "passing", 2]);
});

test("S-29 ready with no commit on a conflict is told as still red, and a conflict with a new base is new", async () => {
  const { world, pull, told } = await inReview();
  world.repo.git.conflicting = true;
  await world.pass();
  world.worker.report("ready", "Done.");
  await world.pass();
  expect(told()).toEqual([expect.stringMatching(/still red.*merge conflict/s)]);
  world.repo.git.tips.set("release", "other");
  world.repo.item(pull).pull.base = "release";
  await world.pass(70);
  expect(world.host.runs).toHaveLength(3);
});

test("S-29 only a workflow's newest run counts, and a job of the same name in another workflow is another check", async () => {
  const { world, branch, check } = await inReview();
  check("unit", "failure");
  check("unit (matrix)", "cancelled");
  world.repo.workflowRun(branch, "ci");
  check("unit", "success");
  await world.pass(400);
  expect([world.host.runs.length, world.ticket.checks.state]).toEqual([1, "passing"]);
  check("unit", "failure", { workflow: "nightly" });
  check("unit", "success", { workflow: "docs" });
  await world.pass(70);
  expect(world.worker.heard).toContain('"unit (nightly.yml)" failed');
});

test("S-29 what the base shares is failing, is said, and starts no run until the base is mended", async () => {
  const { world, pull, check, told } = await inReview();
  world.repo.check("main", "unit", "failure");
  check("unit", "failure");
  await world.pass(400);
  expect(world.ticket.checks).toMatchObject({ state: "failing", names: { failed: [], failedOnBase: ["unit"] } });
  expect([world.host.runs.length, said(world).includes("checks pass"), ...told()]).toEqual([
    1,
    false,
    expect.stringMatching(/base branch too: `unit`/),
  ]);
  world.repo.comment("maintainer", pull, "Why?");
  await world.pass();
  world.worker.report("ready", "Because.");
  await world.pass();
  expect(told().at(-1)).not.toMatch(/ready/i);
  world.repo.check("main", "unit", "success");
  await world.pass(70);
  expect(world.worker.heard).toContain('"unit" failed');
});

test("S-29 checks that fail while the ticket waits are no rounds, and go with the next run", async () => {
  const { world, pull, check, told } = await inReview();
  world.repo.comment("maintainer", pull, "Rename it");
  await world.pass();
  world.worker.report("blocked", "To what?");
  for (const name of ["a", "b", "c", "d", "e"]) {
    await world.pass(70);
    check(name, "failure");
  }
  await world.pass(70);
  expect([world.ticket.waiting.reason, world.ticket.tries.checks, told().length]).toEqual(["question", 0, 2]);
  expect(told()[1]).toMatch(/Failing: `a`.*when I carry on/s);
  world.repo.comment("maintainer", pull, "To x");
  await world.pass();
  expect(world.worker.heard.match(/"\w" failed/g)).toHaveLength(5);
});

test("S-29 failures that come one by one on a commit are one round, and the commit that was replaced starts none", async () => {
  const { world, branch, check } = await inReview();
  for (const name of ["a", "b", "c", "d"]) {
    check(name, "failure");
    await world.pass();
  }
  const { tips } = world.repo.git;
  const replaced = tips.get(branch);
  world.worker.read();
  world.worker.report("ready", "Fixed.", { commits: true });
  await world.pass(0.5);
  // GitHub moves a pull request's head a little after the push.
  tips.set(branch, replaced);
  await world.pass(30);
  expect([world.ticket.status, world.ticket.tries.checks, world.ticket.checks.state]).toEqual(["review", 1, "unknown"]);
});

test("S-29 the agent gets the failing step, the annotations, the assertion above a long table, and the whole log as a file", async () => {
  const { world, check } = await inReview();
  const table = " src/file.js | 100 | 100 | 100 | 100 |                              \n".repeat(150);
  const log = `installing\nAssertionError: expected 2\n  at a.test.js:7\n${table}##[error]exit 1\ncleaning up\n`;
  const annotations = [
    { message: "2 is not 3", path: "a.test.js", line: 7 },
    { message: "deprecated", level: "warning" },
  ];
  check("unit", "failure", { log, step: "Test with coverage", annotations });
  await world.pass();
  const [{ text, images }] = world.worker.run.messages;
  expect(text).toMatch(/Test with coverage\n> a\.test\.js:7: 2 is not 3\n> \n> AssertionError: expected 2\n.*exit 1/s);
  expect(images.map(({ base64 }) => Buffer.from(base64, "base64").toString())).toEqual([log]);
});

test("S-29 of a long log the agent gets the last 5 MB, and is told so", async () => {
  const { world, check } = await inReview();
  check("unit", "failure", { log: `first\n${"✔️ passes\n".repeat(400_000)}##[error]last` });
  await world.pass();
  const log = Buffer.from(world.worker.run.messages[0].images[0].base64, "base64");
  expect(log.length / 1e6).toBeCloseTo(5);
  expect(`${log.subarray(0, 50)}${log.subarray(-50)}`).toMatch(
    /^\(The start of this log is left out.*✔️ passes\n##\[error\]last$/s,
  );
});

test("S-28 S-29 on a person's pull request the agent gets the failure, and follows the checks until they pass", async () => {
  const { world, push, check, told } = await onPersonsPull();
  expect(world.worker.heard).toMatch(/CI is red.*"unit" failed.*expected 2/s);
  await push();
  check("failure");
  await world.pass();
  await push();
  expect([world.host.runs.length, world.ticket.status]).toEqual([2, "review"]);
  check("success");
  await world.pass();
  expect([world.ticket.ended, told().at(-1)]).toEqual(["completed", expect.stringContaining("checks pass")]);
});

test("S-28 S-29 on a person's pull request there are three rounds, and their own push ends the ticket", async () => {
  const { world, push, check, told } = await onPersonsPull();
  for (const _ of [1, 2, 3]) {
    await push();
    check("failure");
    await world.pass();
  }
  expect([world.host.runs.length, told().at(-1)]).toEqual([3, expect.stringContaining("After 3 rounds")]);
  world.repo.git.tips.set("feature", "theirs again");
  check("failure");
  await world.pass(70);
  expect([world.host.runs.length, world.ticket.ended]).toEqual([3, "completed"]);
});

test("S-28 S-29 on a person's pull request, checks that never start end the ticket, and an answer with no commit says that it is red", async () => {
  const { world, push, told } = await onPersonsPull();
  await push();
  await world.pass(620);
  expect([world.ticket.ended, told().at(-1)]).toEqual(["completed", expect.stringContaining("No check has started")]);

  const other = await onPersonsPull();
  other.world.worker.report("ready", "It needs a secret.");
  await other.world.pass();
  expect([other.world.ticket.ended, other.told().at(-1)]).toEqual(["completed", expect.stringContaining("still red")]);
});

test("S-29 checks are still expected of a fix that a poll saw before its publication had finished", async () => {
  const { world, check, told } = await inReview();
  check("unit", "failure");
  await world.pass(15);
  world.github.fail({ match: /^PATCH .*\/pulls\//, how: "before", status: 502, times: 4 });
  world.worker.report("ready", "Mended.", { commits: true, body: "What changed" });
  await world.pass(60);
  expect([world.ticket.status, told()]).toEqual(["review", []]);
  check("unit", "success");
  await world.pass(70);
  expect(told()).toEqual([expect.stringMatching(/Mended.*The checks pass/s)]);
});
