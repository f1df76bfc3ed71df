import { expect, test } from "vitest";
import { outcomes, start } from "./start.ts";

const WEEK = 7 * 86_400;

test("S-7 what exists at the first look is history, to the very second, also after an edit and a restart", async () => {
  const world = await start({}, ({ repo }) => {
    repo.openIssue("maintainer", "Old");
    repo.comment("maintainer", 1, "Old comment");
    repo.openPull("maintainer", { title: "Old", head: "feature" });
    repo.review("maintainer", 2, { body: "Old review" });
  });
  await world.restart();
  await world.pass();
  world.repo.edit(1, { body: "Edited" });
  world.repo.edit(2, { body: "Edited" });
  world.repo.editComment(world.repo.comments[0], "Edited");
  await world.pass(120);
  expect(world.decisions).toEqual([]);
  world.repo.comment("maintainer", 1, "Do this now");
  await world.pass();
  expect(outcomes(world)).toEqual(["maintainer: accept"]);
});

test("S-8 each reopening asks once, also when the close and the reopening fall between two polls", async () => {
  const world = await start({}, ({ repo }) => repo.openIssue("maintainer", "Old"));
  for (const round of [1, 2]) {
    world.repo.close("maintainer", 1);
    world.repo.reopen("maintainer", 1);
    await world.pass(70);
    expect(world.tickets).toHaveLength(round);
  }
  expect(world.tickets.map(({ ended }) => ended)).toEqual(["stopped", null]);
});

test("S-9 scenario 3: a comment that is seen at once, a minute later and after a restart reaches one worker once", async () => {
  const world = await start();
  const issue = await world.ask();
  const comment = world.repo.comment("maintainer", issue, "Also this");
  await world.pass(60);
  world.repo.editComment(comment, "Also this!");
  await world.pass(60);
  await world.restart();
  await world.pass(60);
  expect(world.host.workers).toHaveLength(1);
  world.worker.read();
  expect(world.worker.conversation.slice(1).map(({ text }) => text)).toEqual([
    expect.stringMatching(/commented.*Also this$/s),
    expect.stringMatching(/edited.*Also this!$/s),
  ]);
});

test("S-9 a week of downtime, with pages of comments, loses and repeats nothing", async () => {
  const world = await start();
  world.judge = async () => ({ kind: "ignore", reason: "No." });
  world.crash();
  world.repo.openIssue("maintainer", "Busy");
  for (let count = 0; count < 350; count++) {
    world.repo.comment("maintainer", 1, `Comment ${count}`);
    await world.pass(WEEK / 350);
  }
  await world.start();
  // Each request is read with its thread and the open pull requests, within the limit on reads a minute.
  await world.pass(480);
  expect(world.questions.map(({ trigger }) => trigger.text)).toEqual([
    "",
    ...world.repo.comments.map(({ body }) => body),
  ]);
});

test("S-9 a listing that comes back short, or lags, loses nothing", async () => {
  const world = await start({}, ({ repo }) => repo.openIssue("maintainer", "Old"));
  world.crash();
  world.repo.comment("maintainer", 1, "Thanks, first");
  await world.pass(3600);
  world.repo.comment("maintainer", 1, "Thanks, second");
  const missing = world.repo.comments.shift();
  await world.start();
  world.repo.comments.unshift(missing);
  world.github.lagMs = 100_000;
  world.repo.comment("maintainer", 1, "Thanks, third");
  await world.pass(240);
  expect(world.questions.map(({ trigger }) => trigger.text).sort()).toEqual([
    "Thanks, first",
    "Thanks, second",
    "Thanks, third",
  ]);
});

test("S-9 a reply that is cut off is not taken for an empty listing", async () => {
  const world = await start();
  world.github.fail({ match: /GET .*\/issues\?/, how: "cut", times: 1 });
  await world.ask();
  expect(world.log).toContainEqual(
    expect.objectContaining({ event: "source.failed", error: expect.stringContaining("malformed") }),
  );
  expect(world.tickets).toHaveLength(1);
});

test("S-10 one failing repository holds up no other; three failed polls mark it, and one good poll clears it", async () => {
  const world = await start({ source: { repos: ["acme/widgets", "acme/other"] } }, (world) =>
    world.addRepo("acme/other"),
  );
  const mend = world.github.fail({ match: /acme\/other/ });
  await world.ask();
  expect(world.tickets).toHaveLength(1);
  expect(world.router.health().failing).toEqual({});
  await world.pass(5);
  expect(Object.keys(world.router.health().failing)).toEqual(["source:acme/other"]);
  mend();
  await world.pass(5);
  expect(world.router.health().failing).toEqual({});
});

test("S-10 one failing pull request holds up no other", async () => {
  const world = await start();
  const [first, second] = [await world.toReview(), await world.toReview()];
  const mend = world.github.fail({ match: new RegExp(`/pulls/${first.pull}\\b`) });
  for (const { pull } of [first, second]) world.repo.review("maintainer", pull, { body: "Change it" });
  await world.pass();
  expect(world.tickets.map(({ status }) => status)).toEqual(["review", "running"]);
  await world.pass(900);
  mend();
  await world.pass();
  expect(world.tickets.map(({ status }) => status)).toEqual(["running", "running"]);
});

test("an idle router that follows pull requests makes no request that costs quota", async () => {
  const world = await start();
  for (let count = 0; count < 5; count++) await world.toReview();
  await world.pass(100);
  // What a change costs is spent soon after it, and not in the quiet that follows.
  world.repo.comment("stranger", 1, "Nice");
  await world.pass(100);
  const exchanges = world.github.record();
  await world.pass(3600);
  expect(exchanges.length).toBeGreaterThan(720);
  expect(exchanges.filter(({ charged }) => charged)).toEqual([]);
});

test("scenario 10: when the quota runs out with 20 pull requests followed, nothing is asked until the reset, and nothing is lost", async () => {
  const world = await start();
  for (let count = 0; count < 20; count++) await world.toReview();
  world.github.quota.remaining = 0;
  await world.pass();
  const exchanges = world.github.record();
  world.repo.review("maintainer", 2, { body: "Change it" });
  world.repo.merge("maintainer", 4);
  await world.pass((world.github.quota.resetAt - world.clock.now()) / 1000 - 2);
  expect(exchanges).toEqual([]);
  expect(world.router.health().failing["source:acme/widgets"]).toContain("rate limit");
  await world.pass(20);
  expect(world.tickets.slice(0, 3).map(({ status, ended }) => ended ?? status)).toEqual([
    "running",
    "merged",
    "review",
  ]);
});

test("a renamed repository is followed, and a notice is not lost to its redirect", async () => {
  const world = await start();
  const issue = await world.ask();
  world.repo.rename("acme/gadgets");
  world.worker.report("blocked", "Which one?");
  await world.pass(70);
  world.repo.comment("maintainer", issue, "That one");
  await world.pass();
  expect(world.notices(issue)).toHaveLength(2);
  expect(world.tickets).toMatchObject([{ status: "running" }]);
});

test("S-11 questions on one thread go in order, and threads side by side", async () => {
  const world = await start();
  world.judge = (_, signal) => world.clock.sleep(30_000, signal).then(() => ({ kind: "ignore", reason: "No." }));
  for (const title of ["One", "Two"]) world.repo.openIssue("maintainer", title);
  world.repo.comment("maintainer", 1, "More");
  await world.pass();
  const asked = () => world.questions.map(({ trigger }) => `${trigger.kind} ${trigger.thread.number}`).sort();
  expect(asked()).toEqual(["opened 1", "opened 2"]);
  await world.pass(30);
  expect(asked()).toEqual(["comment 1", "opened 1", "opened 2"]);
});

test("S-12 an accept posts one acknowledgement; an ignore posts nothing and logs its reason", async () => {
  const world = await start();
  const [task, chatter] = [await world.ask(), await world.ask("Hello", "")];
  world.repo.close("maintainer", chatter);
  await world.pass();
  world.repo.comment("maintainer", chatter, "Thanks all");
  await world.pass();
  expect(world.notices(task)).toEqual([expect.stringMatching(/^I have taken this on/)]);
  expect(world.notices(chatter)).toHaveLength(2);
  expect(world.log).toContainEqual(
    expect.objectContaining({ event: "eval.decided", kind: "ignore", reason: "Chatter." }),
  );
});

test("S-12 on a person's pull request, or someone else's issue, the judge is told that the words must address the agent", async () => {
  const world = await start();
  world.repo.openIssue("maintainer", "Mine");
  world.repo.openIssue("maintainer", "Theirs").assignees.push("colleague");
  world.repo.openPull("maintainer", { title: "Pull", head: "feature" });
  world.repo.comment("maintainer", 3, "Rename this");
  await world.pass();
  const told = world.questions.map(({ trigger, prompt }) => [
    trigger.thread.number,
    prompt.includes("addressed to the agent"),
  ]);
  expect(told.sort()).toEqual([
    [1, false],
    [2, true],
    [3, true],
  ]);
});

test("S-13 a follow-up that arrives during the judgement ends up with the one ticket's worker", async () => {
  const world = await start();
  const { judge } = world;
  world.judge = (question, signal) => world.clock.sleep(30_000, signal).then(() => judge(question));
  const issue = await world.ask();
  world.repo.comment("maintainer", issue, "And the changelog");
  await world.pass(60);
  world.worker.read();
  expect(world.tickets).toHaveLength(1);
  expect(world.worker.heard.split("And the changelog")).toHaveLength(2);
});

test("S-14 a failing judge is asked three times; then the thread is told, health shows it, and it is no ignore", async () => {
  const world = await start();
  const { judge } = world;
  world.judge = async () => ({ kind: "error", error: "nonsense" });
  const issue = await world.ask();
  expect(world.questions).toHaveLength(3);
  expect(outcomes(world)).toEqual(["maintainer: failed"]);
  expect(world.notices(issue)).toEqual([expect.stringMatching(/could not tell.*nonsense.*ask again/s)]);
  expect(world.router.health().failing).toEqual({ judge: "nonsense" });
  world.judge = judge;
  await world.ask();
  expect(world.router.health().failing).toEqual({});
});
