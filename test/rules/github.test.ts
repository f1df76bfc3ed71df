/** GitHub as it is: its kinds of credential, its limits, and its ways of failing. */
import { describe, expect, onTestFinished, test } from "vitest";
import { Pacer } from "../../packages/forge/src/writing/pacer.ts";
import { createGitHubSource } from "../../packages/github-source/src/index.ts";
import {
  announce,
  charged,
  followPulls,
  signedIn,
  startAs,
  strangersComment,
  webhookStorm,
  worstMinute,
} from "../simulation/busy-day.ts";
import { VirtualClock } from "../simulation/clock.ts";
import { outcomes, start } from "./start.ts";

const { signal } = new AbortController();

async function as(...args) {
  const world = await startAs(...args);
  onTestFinished(() => world.close());
  return world;
}

const errorOf = (world) => world.router.feeds()[0].error;

describe.each(["classic", "fine-grained", "app"])("with a credential that is %s", (credential) => {
  test("S-60 a private screenshot, a failed job, an invalid workflow and a conflict all reach the agent", async () => {
    const world = await as(credential);
    const { repo, github } = world;
    const image = await world.source.image(github.attach(Buffer.from("pixels")), signal);
    expect(image).toMatchObject({ mediaType: "image/png", base64: btoa("pixels") });
    expect(await world.source.image(`${github.url}/user-attachments/assets/9`, signal)).toMatchObject({
      error: expect.stringContaining("404"),
    });

    const { branch } = await world.toReview();
    const exchanges = github.record();
    repo.workflowRun(branch, "mended", "startup_failure");
    repo.workflowRun(branch, "mended");
    repo.check(branch, "lint", "success", { workflow: "mended" });
    repo.workflowRun(branch, "broken", "startup_failure");
    repo.check(branch, "unit", "failure", { log: "expected 2", step: "Run vitest" });
    for (const ref of [branch, "main"]) repo.check(ref, "inherited", "failure");
    await world.pass(20);
    expect(world.worker.heard).toMatch(/Run vitest.*expected 2.*broken\.yml may be invalid/s);
    expect(world.worker.heard).not.toMatch(/mended|"inherited" failed/);

    world.worker.report("ready", "Mended.", { commits: true });
    repo.git.conflicting = true;
    await world.pass(30);
    expect(world.worker.heard).toMatch(/conflict/);
    expect([errorOf(world), exchanges.filter(({ status }) => status === 403)]).toEqual([null, []]);
  });
});

test("S-60 an App's new token is waited for, at the start and when the old one has expired", async () => {
  const world = await as("app", {}, ({ github }) => Object.assign(github.credentials, { newTokenLagMs: 5000 }));
  await world.pass(60);
  world.github.expireTokens("robot[bot]");
  await world.restart();
  await signedIn(world);
  await world.pass(60);
  world.github.expireTokens("robot[bot]");
  world.repo.openIssue("maintainer", "Fix it");
  await expect.poll(() => world.pass(1).then(() => world.tickets.length), { interval: 5 }).toBe(1);
  expect(world.log.filter(({ event }) => event.endsWith(".failed"))).toEqual([]);
});

test("S-60 a GraphQL error, which comes with status 200, is given in its own words", async () => {
  const world = await start();
  const { number } = world.repo.openIssue("stranger", "A bug");
  const mend = world.github.fail({ match: /graphql/, status: 200, message: "Your IP address is not allowed." });
  await world.pass();
  world.repo.comment("maintainer", number, "Please fix this.");
  await world.pass(60);
  expect(world.router.health().failing.judge).toContain("Your IP address is not allowed.");
  mend();
  await world.pass(120);
  expect(world.tickets).toHaveLength(1);
});

test("S-62 a comment that was 'submitted too quickly' is tried again, and a refused inline reply becomes a plain comment", async () => {
  const world = await start();
  const { repo, github } = world;
  const { issue, pull } = await world.toReview();
  repo.comment("maintainer", issue, "And the docs.");
  await world.pass();
  github.fail({
    match: /POST .*comments$/,
    status: 422,
    message: "Validation Failed: was submitted too quickly",
    times: 2,
  });
  world.worker.read();
  world.worker.report("blocked", "Which docs?");
  await world.pass(180);
  expect(world.notices(issue).filter((text) => text.includes("Which docs?"))).toHaveLength(1);

  github.fail({ match: /replies/, status: 403, message: "Resource not accessible by personal access token" });
  repo.review("maintainer", pull, { inline: [{ path: "a.js", line: 1, body: "Why?" }] });
  await world.pass();
  world.worker.read();
  world.worker.report("ready", "Because.");
  await world.pass(20);
  expect(repo.thread(pull).filter(({ body }) => body.includes("Because."))).toMatchObject([{ inline: undefined }]);
});

test("S-62 a review that does not move its pull request's updated_at is heard, also after a restart", async () => {
  const world = await start();
  const { pull } = await world.toReview();
  await world.pass(600);
  await world.restart();
  await world.pass(120);
  const { updatedAt } = world.repo.item(pull);
  world.repo.review("maintainer", pull, { state: "CHANGES_REQUESTED", body: "Use tabs." });
  Object.assign(world.repo.item(pull), { updatedAt });
  await world.pass(70);
  expect(world.worker.heard).toContain("Use tabs.");
});

test.each(["pulls/comments", "issues/events"])(
  "S-62 while /%s fails, the rest goes on, and status says so",
  async (path) => {
    const world = await start();
    const mend = world.github.fail({ match: new RegExp(`GET .*widgets/${path}\\?`), status: 502 });
    const { issue, branch } = await world.toReview();
    world.repo.check(branch, "unit", "failure", { log: "expected 2" });
    await world.pass(20);
    expect([world.notices(issue).length, world.worker.heard, errorOf(world)]).toEqual([
      2,
      expect.stringContaining("expected 2"),
      expect.stringContaining(path),
    ]);
    mend();
    await world.pass();
    expect(errorOf(world)).toBeNull();
  },
);

test("S-62 a listing that times out at 100 a page is read in smaller pages, and a log that cannot be had hides no failure", async () => {
  const world = await start();
  const { issue, branch } = await world.toReview();
  world.github.fail({ match: /widgets\/issues\/comments.*per_page=100/, status: 502 });
  for (let count = 0; count < 45; count++) world.repo.comment("stranger", issue, "Me too.");
  world.github.fail({ match: /jobs\/\d+\/logs/, status: 502 });
  world.repo.check(branch, "unit", "failure", { step: "Run vitest" });
  await world.pass(20);
  expect([outcomes(world).filter((one) => one.startsWith("stranger")).length, errorOf(world)]).toEqual([45, null]);
  expect(world.worker.heard).toMatch(/"unit" failed.*Run vitest/s);
});

test("S-61 on a busy day a stranger's comment costs little, nobody waits longer, and a restart or a quiet hour costs next to nothing", async () => {
  const world = await as("fine-grained");
  const { repo, github } = world;
  const deleted = { issue: await world.ask() };
  const pulls = await followPulls(world, 12);
  const threads = pulls.flatMap(({ issue, pull }) => [issue, pull]);
  const ticketOf = ({ issue }) => world.tickets.find(({ thread }) => thread.number === issue);
  const exchanges = github.record();
  const costOf = (work) => {
    const from = exchanges.length;
    return work().then(() => charged(exchanges.slice(from)));
  };

  expect(await costOf(() => world.restart().then(() => world.pass(11 * 60)))).toBeLessThan(12);
  expect(await costOf(() => world.pass(11 * 60))).toBe(0);
  repo.remove(deleted.issue);
  repo.check(pulls[1].branch, "late", "failure");
  await world.pass(11 * 60);
  expect([ticketOf(deleted).ended, ticketOf(pulls[1]).status]).toEqual(["stopped", "running"]);

  // Each of these hundred strangers is new, and costs one request more. The red pull request is compared with each new base.
  expect(await costOf(() => strangersComment(world, threads.slice(2), 10))).toBeLessThan(100 + 2 * 100);
  const waits = [
    [() => repo.openIssue("maintainer", "Urgent"), () => world.tickets.length === 14, 1],
    [() => repo.comment("maintainer", pulls[2].issue, "/stop"), () => ticketOf(pulls[2]).ended, 1],
    [() => repo.merge("maintainer", pulls[3].pull), () => ticketOf(pulls[3]).ended, 4],
    [() => repo.writers.add("stranger3") && repo.openIssue("stranger3", "Mine"), () => world.tickets.length === 15, 1],
    [() => Object.assign(repo.git, { conflicting: true }), () => ticketOf(pulls[4]).status !== "review", 30],
  ];
  const late = [];
  await strangersComment(world, threads.slice(10), 8, (turn) => {
    waits.forEach(([act, isSeen, turns], index) => {
      const at = 15 + index * 6;
      if (turn === at) act();
      if (turn === at + turns && !isSeen()) late.push(String(act));
    });
  });
  expect([late, errorOf(world)]).toEqual([[], null]);
});

test("S-61 when the query for all followed threads fails, they are read one by one", async () => {
  const world = await as("classic");
  await followPulls(world, 5);
  world.github.fail({ match: /graphql/, status: 200, message: "Something went wrong." });
  world.repo.git.conflicting = true;
  world.repo.pushed("main");
  const exchanges = world.github.record();
  // The query is due within a minute, and each pull request within a minute of that.
  await world.pass(130);
  expect(exchanges.some(({ path }) => path.includes("graphql"))).toBe(true);
  expect([world.tickets.filter(({ status }) => status === "review"), errorOf(world)]).toEqual([[], null]);
});

test.each([5, 50])(
  "S-61 with %i repositories and two webhooks a second, requests stay within one budget and are prompt",
  async (count) => {
    let askedAt;
    const { world, exchanges } = await webhookStorm(count, 3, (world, turn) => {
      if (turn !== 280) return;
      askedAt = world.repo.openIssue("maintainer", "Fix it").createdAt;
      announce(world, world.repo, "issue");
    });
    onTestFinished(() => world.close());
    expect(worstMinute(exchanges)).toBeLessThanOrEqual(450);
    expect(world.ticket.createdAt - askedAt).toBeLessThan(5000);
    await world.pass(120);
    expect(outcomes(world).filter((one) => one.startsWith("stranger"))).toHaveLength(360);
    const delivery = (id, full_name) => world.source.receive({ repository: { id, full_name }, about: "other" });
    expect([delivery(world.repo.id, "acme/renamed"), delivery(1, "acme/other")]).toEqual([["acme/widgets"], []]);
  },
);

test("S-61 the last of the quota goes to stops and endings, and new requests wait for the reset", async () => {
  const world = await start();
  const { repo, github } = world;
  const { issue: merged, pull } = await world.toReview();
  const stopped = await world.ask();
  github.quota.remaining = 120;
  const exchanges = github.record();
  repo.openIssue("maintainer", "Another");
  await strangersComment(world, [merged], 5);
  expect(errorOf(world)).toMatch(/quota is nearly spent/);

  repo.comment("maintainer", stopped, "/stop");
  repo.merge("maintainer", pull);
  await strangersComment(world, [merged], 1.5);
  expect([
    world.tickets.map(({ ended }) => ended),
    world.notices(merged).length,
    world.notices(stopped).length,
  ]).toEqual([["merged", "stopped"], 3, 2]);
  await world.pass((github.quota.resetAt - world.clock.now()) / 1000 + 60);
  expect([world.tickets.length, errorOf(world), exchanges.filter(({ status }) => status === 403)]).toEqual([
    3,
    null,
    [],
  ]);
});

test("S-61 endings are written first, and have some of the hour's writes to themselves; background writes get at most half", async () => {
  const clock = new VirtualClock();
  const pacer = new Pacer({ gapMs: 1000, perHour: 20 }, clock);
  const written = [];
  const write = (priority, count) => {
    for (let index = 0; index < count; index++)
      pacer.waitForSlot(new AbortController().signal, priority).then(() => written.push(priority[0]));
  };
  write("status", 20);
  write("normal", 2);
  write("ending", 1);
  await clock.pass(60_000);
  write("normal", 20);
  await clock.pass(60_000);
  write("ending", 2);
  await clock.pass(60_000);
  expect(written.join("")).toBe(`snen${"s".repeat(6)}${"n".repeat(9)}e`);
});

test.each([
  ["7", 7],
  ["Fri, 01 Jan 2027 00:00:09 GMT", 9],
  ["soon", 60],
])("S-61 a Retry-After of %s, as from a gateway before GitHub, pauses requests for %i s", async (value, seconds) => {
  const clock = new VirtualClock();
  const headers = { date: "Fri, 01 Jan 2027 00:00:00 GMT", "retry-after": value };
  const source = createGitHubSource({
    repos: ["acme/widgets"],
    auth: { token: () => "dummy" },
    directory: "unused",
    env: {},
    clock,
    fetch: async () => new Response(null, { status: 429, headers }),
  });
  await expect(source.identity(signal)).rejects.toMatchObject({ at: clock.now() + seconds * 1000 });
});

test("the stand-in stops all of a token's requests once it goes over a secondary limit, which counts a 304 too", async () => {
  const world = await as("classic", { tickMs: 50, source: { pace: { gapMs: 0, perHour: 500 } } });
  await world.pass(50);
  expect(errorOf(world)).toMatch(/rate limit is reached/);
});
