import { join } from "node:path";
import { expect, test } from "vitest";
import { openStore } from "../../packages/store/src/index.ts";
import { SimulatedHost } from "../simulation/workers.ts";
import { temporaryDirectory } from "../support/tools.ts";
import { start } from "./start.ts";

const status = (world, number = 1) => world.repo.thread(number).find(({ author }) => author === "robot").body;
const edits = (exchanges) => exchanges.filter(({ method, path }) => method === "PATCH" && path.includes("/comments/"));
const progress = (worker, text, state = "doing") => worker.emit({ type: "checklist", items: [{ text, state }] });

test("S-80 the acknowledgement shows each phase, the checklist, the time and the cost, and asks for nothing", async () => {
  const world = await start();
  await world.ask();
  await world.pass();
  expect(status(world)).toContain("**Status:** Working");

  const items = [
    { text: "Read `a<b>.js`", state: "done" },
    { text: "Ask @everyone\n# about <img> [x](y)", state: "doing" },
  ];
  world.worker.emit({ type: "checklist", items });
  world.worker.emit({ type: "progress", usage: { cost: 1.5, tokens: 10 } });
  world.worker.emit({ type: "elapsed", ms: 130_000 });
  await world.pass(60);
  expect(status(world)).toContain(
    "- ✅ Read `a<b>.js`\n- ⏳ Ask @&#8203;everyone # about \\<img> \\[x](y)\n\nWorked for 2 min · Cost $1.50",
  );

  world.worker.report("blocked", "Which?");
  await world.pass();
  expect(status(world)).toMatch(/Waiting for a person \(has a question\).*⬜ Ask/s);
  world.repo.comment("colleague", 1, "The first");
  await world.pass();
  world.worker.report("ready", "Fixed.", { commits: true });
  await world.pass(15);
  expect(status(world)).toContain(`Awaiting review · ${world.ticket.pull.url}`);
  world.repo.merge("maintainer", 2);
  await world.pass(15);
  expect(status(world)).toMatch(/^I took this on\. My work on it has ended\.\n\n\*\*Status:\*\* Merged/);
  expect(world.decisions.map(({ kind }) => kind)).toEqual(["accept", "followUp"]);
  expect(world.store.effects()).toEqual([]);
});

test("S-80 a public repository is not shown the cost", async () => {
  const world = await start({}, ({ repo }) => Object.assign(repo, { isPublic: true }));
  await world.ask();
  world.worker.emit({ type: "progress", usage: { cost: 1.5, tokens: 10 } });
  world.worker.emit({ type: "elapsed", ms: 1000 });
  await world.pass(70);
  expect(status(world)).toContain("Worked for under a minute");
  expect(status(world)).not.toContain("$");
});

test("S-80 the first five in the queue are told their place, and it moves", async () => {
  const world = await start({ policy: { maxWorkers: 1 } });
  for (let n = 0; n < 8; n++) await world.ask();
  const places = () => [2, 3, 6, 7, 8].map((number) => /Status:\*\* (.*)/.exec(status(world, number))[1].slice(0, 16));
  await world.pass(60);
  expect(places()).toEqual(["number 1", "number 2", "number 5", "behind 5", "behind 5"].map((at) => `Queued, ${at}`));
  world.worker.report("ready", "Done.");
  await world.pass(90);
  expect(places()).toEqual([
    "Working",
    ...["number 1", "number 4", "number 5", "behind 5"].map((at) => `Queued, ${at}`),
  ]);
});

test("S-80 progress is merged into one edit a minute", async () => {
  const world = await start();
  await world.ask();
  await world.pass();
  const exchanges = world.github.record();
  for (let step = 1; step <= 60; step++) {
    progress(world.worker, `Step ${step}`);
    await world.pass(5);
  }
  await world.pass(60);
  const times = edits(exchanges).map(({ at }) => at);
  expect(times.length).toBeGreaterThanOrEqual(5);
  expect(Math.min(...times.slice(1).map((at, index) => at - times[index]))).toBeGreaterThanOrEqual(60_000);
  expect(status(world)).toContain("Step 60");
});

test("S-80 with 30 busy tickets, edits take at most half of the hour's writes, and hold up no question", async () => {
  const world = await start({ policy: { maxWorkers: 30, maxDailyCost: 1e4 }, tickMs: 30_000 });
  world.github.secondaryLimits.enforced = true;
  const exchanges = world.github.record();
  for (let n = 0; n < 30; n++) world.repo.openIssue("maintainer", `Task ${n}`);
  await world.pass(120);
  for (let minute = 0; minute < 57; minute++) {
    for (const worker of world.host.live) if (worker.run) progress(worker, `Minute ${minute}`);
    await world.pass(50.5);
    if (minute % 3 === 0) {
      world.host.live.find(({ run }) => run).report("blocked", `Question ${minute}?`);
      await world.pass(0);
      expect(world.repo.comments.at(-1).body).toContain(`Question ${minute}?`);
    }
    await world.pass(9.5);
  }
  expect(edits(exchanges).length).toBeGreaterThan(100);
  expect(edits(exchanges).length).toBeLessThanOrEqual(240);
  expect(exchanges.filter(({ status }) => status === 403)).toEqual([]);
  // Progress has stopped short, so a change of phase still finds room.
  expect(
    world.tickets.filter(({ waiting, thread }) => waiting && status(world, thread.number).includes("Working")),
  ).toEqual([]);
});

test("S-80 it is right after a stop, wherever the router crashes", async () => {
  for (let fuse = 0; fuse < 14; fuse++) {
    const world = await start();
    await world.ask();
    world.repo.comment("maintainer", 1, "/stop");
    world.fuse = fuse;
    await world.pass(20);
    await world.restart();
    await world.pass(90);
    expect([fuse, status(world).includes("**Status:** Stopped"), world.notices(1).length]).toEqual([fuse, true, 2]);
  }
});

test("S-80 a deleted status comment is not made again, and stops nothing", async () => {
  const world = await start();
  await world.ask();
  world.repo.comments.pop();
  world.worker.report("blocked", "Which?");
  await world.pass(20);
  expect([world.notices(1).length, world.ticket.statusComment, world.router.problems()]).toEqual([1, null, []]);
});

test.each([
  ["another's edit", "robot", "maintainer", (body) => body.replace("Working", "Working (on hold, see #9)")],
  ["an edit under a shared login", undefined, "robot", (body) => body.replace("Working", "Working 🐢")],
  ["an edit of its first text", "robot", "maintainer", (_, first) => `Note.\r\n${first}`],
])("S-80 %s of the status comment stays, and the comment is read no more", async (_, self, editor, change) => {
  const world = await start({ source: { self } });
  await world.ask();
  await world.pass();
  const [comment] = world.repo.comments;
  // Saving it unchanged, in a web form, is no edit.
  world.repo.editComment(comment, comment.body.replaceAll("\n", "\r\n"), editor);
  progress(world.worker, "Read \ud83d it");
  await world.pass(70);
  expect(comment.body).toContain("⏳ Read");

  const edited = change(comment.body, comment.firstBody);
  world.repo.editComment(comment, edited, editor);
  const exchanges = world.github.record();
  world.worker.report("blocked", "Which?");
  await world.pass();
  await world.restart();
  world.repo.comment("maintainer", 1, "/stop");
  await world.pass(90);
  expect([comment.body, world.notices(1).length, world.router.problems()]).toEqual([edited, 3, []]);
  expect(exchanges.filter(({ path }) => path.endsWith(`/comments/${comment.id}`))).toHaveLength(1);
});

test("S-44 S-80 a ticket that is made again after a restore takes up its status comment", async () => {
  const file = join(temporaryDirectory(), "backup.sqlite");
  const world = await start();
  await world.store.backup(file);
  await world.ask();
  world.crash();
  Object.assign(world, { store: openStore(file), host: new SimulatedHost(world.clock) });
  await world.start();
  await world.pass();
  world.worker.report("ready", "Done.");
  await world.pass(20);
  expect(status(world)).toContain("**Status:** Finished");
});

test("S-81 a follow-up that is heard gets a reaction, and whoever must act is mentioned", async () => {
  const world = await start();
  const { repo } = world;
  const mentioned = () => /\n@(\S+)\n/.exec(repo.comments.at(-1).body)?.[1];
  await world.ask();
  expect(mentioned()).toBeUndefined();
  world.worker.report("blocked", "Which?");
  await world.pass();
  expect(mentioned()).toBe("maintainer");
  repo.comment("stranger", 1, "The second");
  const answer = repo.comment("colleague", 1, "The first");
  await world.pass();
  world.worker.report("ready", "Fixed.", { commits: true });
  await world.pass();
  expect(mentioned()).toBe("colleague");

  repo.comment("maintainer", 2, "Thanks");
  const review = repo.review("maintainer", 2, { body: "Rename it." });
  repo.review("maintainer", 2, { inline: [{ path: "a.js", line: 1, body: "Why?" }] });
  const inline = repo.comments.at(-1);
  await world.pass(30);
  expect(repo.reactions).toEqual(
    [answer, review, inline].map(({ id }) => ({ subject: id, author: "robot", content: "eyes" })),
  );
  repo.merge("maintainer", 2);
  await world.pass();
  expect(mentioned()).toBeUndefined();
});
