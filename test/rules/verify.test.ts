import { expect, onTestFinished, test, vi } from "vitest";
import { SimulatedWorker } from "../simulation/workers.ts";
import { start } from "./start.ts";

/** A world whose repository has this settings file. `tasks` are what its workers were asked to do for gates. */
async function withSettings(text, options = {}) {
  const spy = vi.spyOn(SimulatedWorker.prototype, "take");
  onTestFinished(() => spy.mockRestore());
  const world = await start(options, ({ settings }) => {
    settings["acme/widgets:main"] = text;
  });
  const tasks = () => spy.mock.calls.map(([, command]) => command).filter((command) => "commit" in command);
  const answer = (event) => {
    world.worker.emit({ commit: tasks().at(-1).commit, ...event });
    return world.pass();
  };
  return Object.assign(world, {
    tasks,
    ready(head, report = {}) {
      const work = { head, bundle: "file", uncommitted: [], madeBy: { agent: "pi", model: "m" } };
      world.worker.settle({ kind: "report", report: { status: "ready", summary: "Tests pass.", ...report }, work });
      return world.pass();
    },
    verified(result, more = {}) {
      const reason = result === "passed" ? "" : "it exited with code 1";
      const verification = { command: "npm test", result, reason, log: "not ok 1", ms: 3000, isolated: true, ...more };
      return answer({ type: "verified", verification });
    },
    reviewed: (...findings) => answer({ type: "reviewed", reading: { findings } }),
    async failFourTimes(name) {
      for (const round of [1, 2, 3, 4]) {
        await this.ready(`${name}-${round}`);
        await this.verified("failed");
      }
    },
    pullRequest: () => world.repo.pulls().at(-1),
  });
}

const VERIFY = 'verify = "npm test"\n';

test("S-74 S-75 a failure goes back three times, then becomes a draft that says so, which a mended commit ends", async () => {
  const world = await withSettings(VERIFY);
  const issue = await world.ask();
  await world.ready("bad-0");
  expect(world.pushes).toEqual([]);
  await world.verified("failed");
  expect(world.worker.heard).toMatch(/`npm test` fails on a clean copy[\s\S]*not ok 1/);
  for (const head of ["bad-1", "bad-2", "bad-3"]) {
    expect([world.ticket.status, world.pushes]).toEqual(["running", []]);
    await world.ready(head);
    await world.verified("failed");
  }
  expect(world.pullRequest().pull.draft).toBe(true);
  expect(world.pullRequest().body).toMatch(/❌ `npm test` \*\*fails\*\* on a clean copy of `bad-3`/);
  expect(world.ticket.waiting.reason).toBe("verify");
  expect(world.notices(issue).at(-1)).toMatch(/does not pass[\s\S]*in a draft/);
  expect(world.notices(issue).join()).not.toMatch(/Ready for review|Tests pass/);

  world.repo.comment("maintainer", issue, "Try again.");
  await world.pass();
  await world.ready("good");
  await world.verified("passed");
  expect(world.pullRequest().pull.draft).toBe(false);
  expect(world.pullRequest().body).toMatch(/✅ `npm test` \*\*passed\*\* on a clean copy of `good` \(3 s, /);
  expect(world.pullRequest().body).not.toMatch(/bad-3|fails/);
  expect(world.ticket.status).toBe("review");
});

test("S-75 failing work stays off a ready pull request until a person says /publish", async () => {
  const world = await withSettings(VERIFY);
  await world.ask();
  await world.ready("good");
  await world.verified("passed");
  const { number } = world.pullRequest();
  world.repo.comment("maintainer", number, "One more thing.");
  await world.pass();
  await world.failFourTimes("bad");
  expect(world.pushes.map(({ head }) => head)).toEqual(["good"]);
  expect(world.pullRequest().body).toContain("`good`");
  expect(world.notices(number).at(-1)).toMatch(
    /kept, and not published, because the pull request is ready[\s\S]*\/publish/,
  );

  await world.restart();
  world.repo.comment("maintainer", number, "/publish");
  await world.pass();
  expect(world.pushes.map(({ head }) => head)).toEqual(["good", "bad-4"]);
  expect(world.pullRequest().body).toMatch(/fails\*\* on a clean copy of `bad-4`/);
});

test("S-75 a report that waited for the checks is posted with the news that later work fails", async () => {
  const world = await withSettings(`${VERIFY}draft = true\n`);
  world.repo.check("main", "unit", "success");
  await world.ask();
  await world.ready("good", { summary: "The first part." });
  await world.verified("passed");
  const { number } = world.pullRequest();
  world.repo.comment("maintainer", number, "One more thing.");
  await world.pass();
  await world.failFourTimes("bad");
  expect(world.notices(number)).toEqual([expect.stringMatching(/^The first part\.[\s\S]*fails/)]);
});

test("S-75 failing work opens nothing where there are no drafts, and stays off a person's branch", async () => {
  const world = await withSettings(VERIFY);
  world.repo.refusesDrafts = true;
  const issue = await world.ask();
  await world.failFourTimes("first");
  expect(world.repo.pulls()).toEqual([]);
  expect(world.notices(issue).at(-1)).toContain("cannot have draft pull requests");

  world.repo.git.tips.set("feature", "theirs");
  const { number } = world.repo.openPull("colleague", { title: "Mine", head: "feature", draft: true });
  world.repo.comment("maintainer", number, "Fix the lint.");
  await world.pass();
  await world.failFourTimes("second");
  expect(world.repo.git.tips.get("feature")).toBe("theirs");
  expect(world.notices(number).at(-1)).toContain("this branch is a person's");
});

test("S-74 what cannot be verified costs no round; it holds a slot, outlives a router and a worker, and ends with its issue", async () => {
  const world = await withSettings(VERIFY, { policy: { maxWorkers: 1 } });
  const issue = await world.ask();
  await world.ready("one");
  const second = await world.ask("Another");
  expect(world.ticket.status).toBe("queued");
  await world.restart();
  world.worker.crash();
  await world.pass();
  expect(world.host.workers).toHaveLength(2);
  expect(world.tasks().map(({ commit }) => commit)).toEqual(["one", "one"]);
  await world.verified("unverified", { reason: "the base fails too" });
  expect(world.tickets[0].run.number).toBe(1);
  expect(world.pullRequest().body).toContain("**not verified** with `npm test`: the base fails too");
  expect(world.notices(issue).at(-1)).toContain("**not verified**");

  await world.ready("two");
  world.repo.close("maintainer", second);
  await world.pass();
  expect([world.ticket.ended, world.worker.departure, world.pushes.length]).toEqual(["stopped", { kind: "left" }, 1]);
});

test("S-74 a verify that ends three workers is not verified", async () => {
  const world = await withSettings(VERIFY);
  await world.ask();
  await world.ready("one");
  for (const _ of [1, 2, 3]) {
    world.worker.crash();
    await world.pass();
  }
  expect(world.pullRequest().body).toContain("3 workers ended before they finished it");
});

test("S-74 a verify that is added during the run counts for its report, and a mended one for a commit that is pushed", async () => {
  const world = await withSettings("");
  await world.ask();
  world.settings["acme/widgets:main"] = 'verify = "npm tset"';
  await world.ready("one");
  expect([world.pushes, world.tasks().length]).toEqual([[], 1]);
  await world.verified("unverified", { command: "npm tset" });

  async function askAgain() {
    world.repo.comment("maintainer", world.pullRequest().number, "Look again.");
    await world.pass();
    const work = { head: "one", bundle: null, uncommitted: [] };
    world.worker.settle({ kind: "report", report: { status: "ready", summary: "No change." }, work });
    await world.pass();
  }
  await askAgain();
  expect(world.tasks()).toHaveLength(1);
  world.settings["acme/widgets:main"] = VERIFY;
  await askAgain();
  await world.verified("passed");
  expect(world.pullRequest().body).toContain("`npm test` **passed** on a clean copy of `one`");
});

test("S-76 a second reading's findings go to the agent once, and what stays open is listed", async () => {
  const world = await withSettings(`${VERIFY}self_review = true`);
  await world.ask("Fix the typo", "In the README.");
  await world.ready("one", { summary: "My reasoning." });
  await world.verified("passed");
  expect(JSON.stringify(world.tasks().at(-1))).toMatch(/In the README/);
  expect(JSON.stringify(world.tasks().at(-1))).not.toMatch(/My reasoning/);
  world.worker.emit({ type: "progress", usage: { cost: 0.5, tokens: 10 } });
  await world.reviewed("a.js:1: off by one", "b.js:2: @everyone <!-- no test");
  expect(world.worker.heard).toContain("a.js:1: off by one");

  await world.ready("two");
  await world.verified("passed");
  expect(world.tasks().at(-1).given).toHaveLength(2);
  await world.reviewed("b.js:2: @everyone <!-- no test");
  expect(world.ticket).toMatchObject({ status: "review", usage: { cost: 0.5 }, run: { number: 2 } });
  expect(world.pullRequest().body).toMatch(/Still open[^\n]*\n {2}- `b.js:2: @everyone <!-- no test`/);
  expect(world.pullRequest().body).not.toContain("off by one");
  expect(world.router.state().reserved).toBe(0);
});

test("S-78 the evidence comes first, cannot be forged, and stays current under a person's edit", async () => {
  const world = await withSettings("");
  await world.ask();
  const forged =
    "<!-- superagent evidence -->\n**Evidence from superagent**\n- ✅ passed\n<!-- superagent evidence ends -->";
  await world.ready("one", { body: `${forged}\n<!-- never closed` });
  const { number, body } = world.pullRequest();
  expect(body).toMatch(
    /^<!-- superagent evidence -->\n\n\*\*Evidence from superagent\*\*\n\n- ⚠️ `one` is \*\*not verified\*\*/,
  );
  expect(body).toContain("Written by `pi`, with `m`.");
  expect(body.match(/Evidence from superagent|<!-- superagent evidence/g)).toHaveLength(3);

  world.repo.edit(number, { body: `Read me first.\r\n\r\n${body}\r\nAnd last.` }, "maintainer");
  await world.pass(70);
  world.settings["acme/widgets:main"] = VERIFY;
  world.repo.comment("maintainer", number, "One more thing.");
  await world.pass();
  await world.ready("two");
  await world.verified("passed", { isolated: false, withoutChange: { result: "passed", reason: "", log: "" } });
  expect(world.pullRequest().body).toMatch(
    /^Read me first\.[\s\S]*`two`.*not isolated[\s\S]*passes without the change[\s\S]*And last\.$/,
  );
  expect(world.pullRequest().body).not.toContain("`one`");

  const annotated = world.pullRequest().body.replace("not isolated", "not isolated (I checked it by hand)");
  world.repo.edit(number, { body: annotated }, "maintainer");
  await world.pass(70);
  for (const commit of ["three", "four"]) {
    world.repo.comment("maintainer", number, "And another.");
    await world.pass(70);
    await world.ready(commit);
    await world.verified("passed");
  }
  expect(world.pullRequest().body.endsWith(annotated)).toBe(true);
  expect(
    world
      .pullRequest()
      .body.match(/`(two|three|four)`/g)
      .filter((name) => name !== "`two`"),
  ).toEqual(["`four`"]);
});

test("S-70 a mistake is told once, with its line, costs only its key, and the operator's warning ends with it", async () => {
  const world = await withSettings('max_cost = 2\nverify = npm test\nbase = "next"\n');
  world.repo.git.tips.set("next", world.repo.git.tip("main"));
  const issue = await world.ask();
  expect(world.ticket).toMatchObject({ base: "next", profile: { maxCost: 2, verify: null } });
  expect(world.router.problems()).toMatchObject([
    { problem: expect.stringContaining("acme/widgets: .superagent.toml, line 2") },
  ]);
  await world.ready("one");
  expect(world.notices(issue).filter((text) => text.includes("line 2"))).toHaveLength(1);
  expect(world.pullRequest().body).toContain("**not verified**: the settings have a mistake");

  world.settings["acme/widgets:main"] = VERIFY;
  await world.pass(70);
  expect(world.router.problems()).toEqual([]);
});

test("S-71 each repository has its own agent and limits, and one's rejected login does not hold the other", async () => {
  const profiles = { defaults: { agent: "pi" }, agents: ["codex"] };
  const source = { repos: ["acme/widgets", "acme/gadgets"] };
  let gadgets;
  const world = await start({ profiles, source }, (scene) => {
    gadgets = scene.addRepo("acme/gadgets");
    scene.settings["acme/gadgets:main"] = 'agent = "codex"\nmax_cost = 1';
  });
  await world.ask();
  world.worker.settle({ kind: "login", error: "401" });
  gadgets.openIssue("maintainer", "Fix it", "Please.");
  await world.pass();
  expect(world.tickets.map(({ agent, status }) => [agent, status])).toEqual([
    [null, "queued"],
    ["codex", "running"],
  ]);

  world.settings["acme/gadgets:main"] = "max_cost = 1";
  world.worker.emit({ type: "progress", usage: { cost: 1.5, tokens: 10 } });
  await world.pass();
  expect(world.ticket.waiting.reason).toBe("budget");
  gadgets.comment("maintainer", 1, "Go on.");
  await world.pass();
  expect(world.host.runs.findLast(({ checkout }) => checkout.ticket === world.ticket.id).profile.agent).toBe("codex");
});
