import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Conversation } from "../../packages/worker/src/conversation.ts";
import { temporaryDirectory } from "../support/tools.ts";
import { outcomes, readByModels, start } from "./start.ts";

const quoted = (text) => text.replace(/^/gm, "> ");
const lastRun = (world) => world.worker.run.messages.map(({ text }) => text).join("\n");
const inline = (body, place = {}) => ({ inline: [{ path: "a.js", line: 1, body, ...place }] });

async function spendBudget(world) {
  world.worker.emit({ type: "progress", usage: { cost: 25, tokens: 1 } });
  await world.pass();
  expect(world.ticket.waiting.reason).toBe("budget");
}

test.each([
  "The <select> for countries forgets its value",
  "<dialog open>\nDo not touch billing.",
  "from Vec<u8> to Vec<u16>; returns List<Object>, never null",
])("S-5 %j reaches the judge and the agent as typed, in an issue, a comment and a review", async (text) => {
  const world = await start();
  await world.ask("Fix it", text);
  expect(world.questions[0].prompt).toContain(quoted(text));
  world.worker.report("ready", "Done.", { commits: true });
  await world.pass();
  world.repo.comment("maintainer", 2, text);
  world.repo.review("maintainer", 2, { body: text, ...inline(text) });
  await world.pass();
  world.worker.read();
  expect(world.worker.heard.split(quoted(text)).length - 1).toBe(4);
});

test("S-46 an edit reaches a running agent once, and a report that missed it does not count", async () => {
  const world = await start();
  const issue = await world.ask("Set the port", "Use port 8080.");
  world.repo.edit(issue, { body: "Use port 9090." });
  await world.pass();
  world.worker.report("ready", "It is 8080.", { commits: true });
  await world.pass();
  expect([world.pushes, lastRun(world)]).toEqual([[], expect.stringMatching(/maintainer edited.*Use port 9090/s)]);

  await world.restart();
  world.repo.comment("maintainer", issue, "And log it");
  await world.pass(120);
  world.repo.edit(issue, { body: "Use port 8080." });
  await world.pass();
  world.worker.read();
  expect(world.worker.heard.match(/port \d+/g)).toEqual(["port 8080", "port 9090", "port 8080"]);
});

test("S-46 an edit made just before the report still reaches the agent", async () => {
  const world = await start({ pushMs: 20_000 });
  const issue = await world.ask("Set the port", "Use port 8080.");
  world.repo.edit(issue, { body: "Use port 9090." });
  world.worker.report("ready", "It is 8080.", { commits: true });
  await world.pass(60);
  expect([world.ticket.status, world.worker.heard]).toEqual(["running", expect.stringContaining("9090")]);
});

test("S-46 the editor counts, not the author, and a stranger's text stays untrusted", async () => {
  const world = await start();
  const { repo } = world;
  repo.openIssue("stranger", "A crash", "It crashes.");
  await world.pass(2);
  const request = repo.comment("maintainer", 1, "Fix this");
  const aside = repo.comment("stranger", 1, "Me too");
  await world.pass();
  for (const edit of [
    () => repo.edit(1, { body: "unheard body" }),
    () => repo.editComment(request, "unheard bot", "tidy[bot]"),
    () => repo.editComment(aside, "unheard comment", "maintainer"),
    () => repo.edit(1, { title: "A crash at start" }, "colleague"),
    () => repo.edit(1, { body: "It crashes on 9090." }, "colleague"),
  ]) {
    edit();
    await world.pass();
  }
  world.worker.read();
  expect(readByModels(world)).not.toContain("unheard");
  expect(world.worker.heard).toMatch(
    /colleague edited.*UNTRUSTED.*A crash at start.*colleague edited.*UNTRUSTED.*on 9090/s,
  );
});

test("S-46 an edit made while the judge reads is not lost", async () => {
  const world = await start();
  world.judge = (_, signal) => world.clock.sleep(30_000, signal).then(() => ({ kind: "accept", reason: "Yes." }));
  const issue = await world.ask("Set the port", "Use port 8080.");
  world.repo.edit(issue, { body: "Use port 9090." });
  await world.pass(60);
  expect([world.questions.length, world.worker.heard]).toEqual([1, expect.stringContaining("9090")]);
});

test("S-46 edits of old comments, reviews and inline comments start no run, renew no budget, and go with the next run", async () => {
  const world = await start();
  const { repo } = world;
  const { issue, pull } = await world.toReview();
  const review = repo.review("maintainer", pull, { body: "A review", ...inline("A remark") });
  const comment = repo.comment("maintainer", issue, "A comment");
  await world.pass();
  await spendBudget(world);
  await world.pass(3600);
  repo.editComment(review, "Review, amended");
  repo.editComment(repo.thread(pull)[0], "Remark, amended");
  repo.editComment(comment, "Comment, amended");
  const runs = world.host.runs.length;
  await world.pass(120);
  expect([world.host.runs.length, world.ticket.waiting.reason, world.ticket.granted.cost]).toEqual([runs, "budget", 0]);
  repo.comment("maintainer", issue, "Go on");
  await world.pass();
  expect(
    lastRun(world)
      .match(/\w+(?=, amended)/g)
      .sort(),
  ).toEqual(["Comment", "Remark", "Review"]);
});

test("S-6 S-46 a mention that an edit adds asks once, in an issue of any age or in a comment", async () => {
  const world = await start({ source: { mention: "@agent" } }, (world) => {
    world.repo.openIssue("maintainer", "Old", "Mend it").createdAt -= 86_400_000;
    world.repo.item(1).updatedAt -= 86_400_000;
  });
  const { repo } = world;
  repo.openIssue("maintainer", "New", "Mend it");
  repo.openIssue("maintainer", "Other", "A note");
  repo.openIssue("stranger", "Theirs", "Mend it");
  repo.openIssue("stranger", "Theirs too", "Mend it");
  const comment = repo.comment("maintainer", 3, "Mend it");
  await world.pass();
  for (const body of ["@agent mend it", "Mend it", "@agent mend it, please"]) {
    for (const number of [1, 2, 4]) repo.edit(number, { body }, "maintainer");
    repo.edit(5, { body });
    repo.editComment(comment, body);
    await world.pass(20);
    for (const worker of world.host.live) worker.report("ready", "Done.");
    await world.pass(20);
  }
  expect(world.tickets.map(({ thread }) => thread.number).sort()).toEqual([1, 2, 3, 4]);
  expect(world.questions).toHaveLength(4);
});

test.each(
  Object.entries({
    "as an inline reply": ({ repo }, pull) => repo.reply("maintainer", repo.thread(pull).at(-1), "/stop"),
    "in backticks": ({ repo }, pull) => repo.comment("maintainer", pull, "`/stop`"),
    "under a quote": ({ repo }) => repo.comment("maintainer", 1, "> I have paused\r\n\r\n<!-- a -->@robot /Stop."),
    "as a review": ({ repo }, pull) => repo.review("maintainer", pull, { state: "CHANGES_REQUESTED", body: "/stop" }),
    "as an edit": ({ repo }, pull) => repo.editComment(repo.thread(pull)[0], "/stop"),
  }),
)("S-23 /stop %s stops a ticket that has spent its budget", async (_, say) => {
  const world = await start();
  const { pull } = await world.toReview();
  world.repo.review("maintainer", pull, inline("Does `/stop` work?"));
  await world.pass();
  await spendBudget(world);
  say(world, pull);
  await world.pass();
  expect([world.ticket.ended, world.host.runs.length, outcomes(world).at(-1)]).toEqual([
    "stopped",
    2,
    "maintainer: stop",
  ]);
});

test("S-27 on a person's pull request the agent gets the earlier review whole, once", async () => {
  const world = await start({ source: { mention: "@agent" } });
  const { repo } = world;
  repo.openPull("maintainer", { title: "Mine", head: "feature" });
  repo.review("colleague", 1, { state: "CHANGES_REQUESTED", body: "Split the module", ...inline("Rename this") });
  repo.review("stranger", 1, { body: "unheard" });
  await world.pass();
  repo.comment("maintainer", 1, "@agent address the review");
  await world.pass();
  for (const text of [world.questions[0].prompt, world.worker.heard]) {
    expect(text.match(/changes requested|Split the module|line 1|Rename this|address the|unheard/g)).toEqual([
      "changes requested",
      "Split the module",
      "line 1",
      "Rename this",
      "address the",
    ]);
  }
});

test("S-27 on our own pull request the agent gets what the judge read of a review bot, once", async () => {
  const world = await start({ source: { contextBots: ["linter"] } });
  const { pull } = await world.toReview();
  world.repo.review("linter[bot]", pull, { body: "Two findings", ...inline("Unused import") });
  for (const text of ["Address the linter's review", "Once more"]) {
    await world.pass();
    world.repo.comment("maintainer", pull, text);
    await world.pass();
    world.worker.report("ready", "Done.");
  }
  expect(world.worker.heard.match(/UNTRUSTED|Two findings|Unused import|Address the|Once more/g)).toEqual([
    "UNTRUSTED",
    "Two findings",
    "UNTRUSTED",
    "Unused import",
    "Address the",
    "Once more",
  ]);
});

test.each([
  [{ line: 4711 }, '"a.js", line 4711:'],
  [{ startLine: 4700, line: 4711, side: "LEFT" }, `"a.js", lines 4700 to 4711 of the base's version:`],
])("S-27 an inline comment at %o comes with its whole place", async (place, words) => {
  const world = await start();
  const { pull } = await world.toReview();
  world.repo.review("maintainer", pull, inline("Why?", place));
  await world.pass();
  expect(lastRun(world)).toContain(words);
});

test.each([
  [120, 1, 100],
  [30, 9_000_000, 6],
])("S-5 of %i attachments of %i bytes, %i reach the agent, and it is told of the rest", async (count, size, fit) => {
  const world = await start();
  const content = Buffer.alloc(size);
  const links = Array.from({ length: count }, () => `![](${world.github.attach(content)})`);
  const exchanges = world.github.record();
  await world.ask("Screenshots", links.join("\n"));
  const { images } = world.worker.run.messages[0];
  expect(images.flatMap(({ error }) => error ?? [])).toEqual(
    Array(count - fit).fill("at most 100 files and 60 MB are fetched at a time"),
  );
  expect(exchanges.filter(({ path }) => path.includes("/user-attachments/")).length).toBeLessThan(count - 15);
});

test("S-5 an attached file reaches the agent, or it is told why not", async () => {
  const world = await start();
  const { github, repo } = world;
  const log = github.attach(Buffer.from("Segmentation fault"), "../crash.log");
  const gone = `${log.replace(/\d+\/[^/]+$/, "")}999/gone.zip`;
  await world.ask("A crash", `[crash.log](${log}), ${gone} and [the docs](https://example.test/a.log)`);
  const { text } = new Conversation(temporaryDirectory()).openingPrompt(world.worker.run.messages);
  expect(readFileSync(/saved as (\S+\/1-\d-\.\._crash\.log)/.exec(text)[1], "utf8")).toBe("Segmentation fault");
  expect(text.match(/\S+ could not be fetched: [^:]+/g)).toEqual([`${gone} could not be fetched: GitHub answered 404`]);

  repo.openIssue("stranger", "Another", `[crash.log](${log})`);
  await world.pass(2);
  repo.comment("maintainer", 2, "Fix this");
  await world.pass();
  expect(world.worker.run.messages).toMatchObject([{ images: [], text: expect.stringContaining("not fetched") }]);
});
