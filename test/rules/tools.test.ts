import { expect, test } from "vitest";
import { start } from "./start.ts";

async function call(world, tool, input) {
  const { worker } = world;
  worker.emit({ type: "called", call: "one", request: { tool, ...input } });
  await world.pass(1);
  return worker.answers.pop();
}
const read = async (world, number) => (await call(world, "read_thread", { number })).text;

test("S-83 read_thread gives a pull request whole, without strangers' comments or hidden text", async () => {
  const world = await start({}, ({ repo }) => {
    repo.git.tips.set("theirs", "abc");
    repo.git.diff = () => `diff --git a/a b/a\n@@ -0,0 +1,50001 @@\n+the change\n${"+more\n".repeat(50_000)}`;
    repo.openPull("colleague", { title: "Add a flag", body: "As agreed.<!-- hidden words -->", head: "theirs" });
    repo.comment("stranger", 1, "A stranger's comment");
    repo.review("stranger", 1, {
      body: "A stranger's review",
      inline: [{ path: "a.js", line: 1, body: "A stranger's line" }],
    });
    repo.review("maintainer", 1, {
      state: "APPROVED",
      body: "Fine.",
      inline: [{ path: "a.js", line: 2, body: "Neat" }],
    });
    repo.review("robot", 1, { state: "PENDING", body: "Unsent" });
    repo.check("theirs", "unit", "failure", { log: "expected 1" });
  });
  await world.ask();
  const text = await read(world, 1);
  for (const part of [
    "is open",
    "Add a flag",
    "As agreed.",
    "approved",
    "Neat",
    "Failing: unit",
    "expected 1",
    "> +the change",
    "cut short",
  ])
    expect(text).toContain(part);
  expect(text).not.toMatch(/stranger|hidden words|Unsent/);
  expect(text.length).toBeLessThan(50_000);
  expect(await call(world, "read_thread", { number: 99 })).toEqual({
    text: "This repository has no #99.",
    failed: true,
  });
});

test("S-83 a stranger's issue comes quoted, only once a heard person has pointed to it, and only unchanged", async () => {
  const world = await start();
  const { repo } = world;
  repo.openIssue("stranger", "Their title", "Their body");
  await world.pass();
  await world.ask("Fix it", "Not `#1`, nor other/repo#1, nor #11.");
  repo.comment("stranger", 2, "See #1");
  world.worker.report("blocked", "Is it like #1?");
  await world.pass();
  repo.comment("maintainer", 2, "Guess");
  await world.pass();
  expect(await read(world, 1)).not.toContain("Their");

  repo.comment("maintainer", 2, `Same as ${world.github.url}/acme/widgets/issues/1`);
  await world.pass();
  expect(await read(world, 1)).toMatch(/UNTRUSTED.*\n> Title: Their title\n> \n> Their body/);
  repo.edit(1, { title: "Their new title" });
  expect(await read(world, 1)).not.toContain("Their");
  await world.pass();
  repo.comment("maintainer", 2, "Yes, #1 as it is now");
  expect(await read(world, 1)).toContain("Their new title");
});

test("S-83 reads are limited by the hour, a failure is an answer, and one in flight survives a restart", async () => {
  const world = await start({ tickMs: 60_000 });
  await world.ask();
  await world.pass(60);
  const mend = world.github.fail({ match: /issues\/1$/, status: 502 });
  expect(await read(world, 1)).toContain("cannot be done just now");
  mend();
  world.worker.emit({ type: "called", call: "two", request: { tool: "read_thread", number: 1 } });
  await world.restart();
  await world.pass();
  expect(world.worker.answers.splice(0)).toMatchObject([{ text: expect.stringContaining("In the README.") }]);
  for (let n = 0; n < 28; n++) expect(await read(world, 1)).toContain("In the README.");
  expect(await read(world, 1)).toContain("which is the limit");
  await world.pass(3600);
  expect(await read(world, 1)).toContain("In the README.");
});

test("S-83 the request names the open pull requests that refer to its issue, without their words", async () => {
  const world = await start({}, ({ repo }) => {
    repo.openIssue("stranger", "It crashes");
    for (const body of ["Their fix for #1", "Their fix for #10", "Fixes #1"])
      repo.openPull("stranger", { title: "Their", body, head: "x", forkDiff: "" });
    repo.close("stranger", 4);
  });
  world.repo.comment("maintainer", 1, "Please fix");
  await world.pass();
  expect(world.worker.heard).toContain("already refer to this issue: #2 by stranger. Read");
  expect(world.worker.heard).not.toContain("Their");
});

const ours = (repo) => repo.comments.filter(({ author }) => author === "robot");

test("S-84 each reply lands in its own conversation, once, wherever the router crashes", async () => {
  for (let fuse = 0; fuse < 40; fuse += 3) {
    const world = await start();
    const { repo } = world;
    const { pull } = await world.toReview();
    repo.review("maintainer", pull, {
      inline: [1, 2, 3].map((line) => ({ path: "a.js", line, body: `Why ${line}?` })),
    });
    await world.pass();
    const ids = [...world.worker.heard.matchAll(/Inline comment (\d+)/g)].map(([, id]) => Number(id));
    world.fuse = fuse;
    world.worker.report("ready", "All done.", {
      commits: true,
      replies: [...ids, 7].map((comment) => ({ comment, body: `Re ${comment}` })),
    });
    await world.pass(20);
    await world.restart();
    await world.pass(120);
    expect(
      ours(repo)
        .slice(2)
        .map(({ body, inline }) => [body.split("\n")[0], inline?.replyTo]),
    ).toEqual([
      ...repo
        .thread(pull)
        .slice(0, 3)
        .map(({ id }) => [`Re ${id}`, id]),
      ["Re 7", undefined],
      ["All done.", undefined],
    ]);
    expect(world.decisions).toHaveLength(2);
  }
});

const DIFF = [
  "diff --git a/a.js b/a.js\n--- a/a.js\n+++ b/a.js\n@@ -1,2 +1,3 @@\n a\n+b\n c\n@@ -9 +10 @@\n-x\n+y",
  "diff --git a/b c.js b/b c.js\n--- a/b c.js\t\n+++ b/b c.js\t\n@@ -0,0 +1 @@\n+z\n",
].join("\n");
const REVIEW = {
  body: "Two things.",
  comments: [
    { path: "./a.js", startLine: 2, line: 3, body: "Range", suggestion: "  b();" },
    { path: "b c.js", startLine: 1, line: 1, body: "Needless", suggestion: "" },
    { path: "a.js", startLine: 3, line: 10, body: "Two hunks", suggestion: "z" },
    { path: "other.js", line: 5, body: "Elsewhere" },
  ],
};

/** A review is asked for on a fork's pull request. The router has the operator's own login. */
async function askedToReview(forkDiff = DIFF) {
  const world = await start({ source: { self: undefined } });
  const { pull } = world.repo.openPull("stranger", { title: "A change", head: "x", forkDiff });
  await world.pass();
  world.repo.comment("maintainer", 1, "Review this");
  await world.pass();
  return { world, repo: world.repo, pull, report: () => world.worker.report("ready", "Reviewed.", { review: REVIEW }) };
}

test.each(["before", "after", "cut"])(
  "S-85 a review whose posting fails %s it takes effect is one real review, and no request",
  async (how) => {
    const { world, repo, report } = await askedToReview();
    world.github.lagMs = 20_000;
    world.github.fail({ match: /^POST .*reviews/, how, status: 502, times: 1 });
    report();
    await world.pass(200);
    expect(repo.reviews).toMatchObject([{ state: "COMMENTED" }]);
    expect(repo.reviews[0].body).toContain(
      "Two things.\n\n**`a.js`, lines 3 to 10**\n\nTwo hunks\n\nI suggest:\n```\nz\n```\n\n**`other.js`, line 5**\n\nElsewhere",
    );
    expect(repo.comments.filter(({ inline }) => inline)).toMatchObject([
      {
        inline: { path: "a.js", startLine: 2, line: 3 },
        body: expect.stringContaining("Range\n\n```suggestion\n  b();\n```"),
      },
      {
        inline: { path: "b c.js", startLine: undefined },
        body: expect.stringContaining("Needless\n\n```suggestion\n```"),
      },
    ]);
    expect([world.decisions.length, world.ticket.ended]).toEqual([1, "completed"]);
  },
);

const newFiles = (count, line = "x") =>
  Array.from(
    { length: count },
    (_, n) => `diff --git a/é${n} b/é${n}\nnew file mode 100644\n@@ -0,0 +1 @@\n+${line}\n`,
  ).join("");

test("S-83 S-85 a diff that GitHub gives only file by file is read, and takes line comments", async () => {
  const { world, repo, report } = await askedToReview(newFiles(500) + DIFF);
  expect(await read(world, 1)).toContain(
    '> new file\n> --- "a/\\303\\2510"\n> +++ "b/\\303\\2510"\n> @@ -0,0 +1 @@\n> +x',
  );
  report();
  await world.pass();
  expect(repo.comments.flatMap(({ inline }) => inline?.path ?? [])).toEqual(["a.js", "b c.js"]);
});

test.each([
  ["3,000 files", () => newFiles(3000), 1],
  ["over 20 MB", () => newFiles(100, "x".repeat(201_000)) + newFiles(400), 2],
])("S-83 a diff of %s is too large to show, and is not read to its end", async (_, diff, pages) => {
  const { world, pull } = await askedToReview();
  pull.forkDiff = diff();
  const exchanges = world.github.record();
  expect(await read(world, 1)).toContain("Its diff is too large to show.");
  expect(exchanges.filter(({ path }) => path.includes("/files"))).toHaveLength(pages);
});

test("S-85 after a further push no comment is put on a line, and beside a pending review it is a comment", async () => {
  const moved = await askedToReview();
  moved.pull.forkTip = "f".repeat(40);
  moved.report();
  await moved.world.pass();
  expect(moved.repo.reviews[0].body).toMatch(/no longer the newest commit.*Range.*Needless/s);
  expect(moved.repo.comments.filter(({ inline }) => inline)).toEqual([]);

  const { world, repo, report } = await askedToReview();
  repo.review("robot", 1, { state: "PENDING" });
  report();
  await world.pass();
  expect([repo.reviews.length, world.notices(1)[1]]).toEqual([
    1,
    expect.stringMatching(/Two things.*Range.*Elsewhere/s),
  ]);
});

/** A ticket whose pull request goes into `release`. */
async function onRelease(report) {
  const world = await start({}, ({ repo }) => repo.git.tips.set("release", "base"));
  await world.ask();
  expect(await call(world, "set_base", { branch: "release" })).toMatchObject({ endsRun: true });
  // A report that was already on its way was made on the old base.
  world.worker.report("ready", "Too early.", { commits: true });
  await world.pass();
  expect([world.pushes, world.worker.run.checkout.base]).toEqual([[], "release"]);
  world.worker.report("ready", "Fixed.", { commits: true, ...report });
  await world.pass();
  expect(world.repo.item(2).pull.base).toBe("release");
  return world;
}

test.each([
  ["closes it", {}, false, true],
  ["is only part of it", { keepOpen: true }, false, false],
  ["only quotes the word", { body: "See #1. Not `Closes #1`, and it fixes other/repo#1." }, false, false],
  ["closes it, but a person has reopened it", {}, true, false],
])("S-86 after a merge off the default branch, the issue of work that %s", async (_, report, reopens, isClosed) => {
  const world = await onRelease(report);
  world.repo.merge("maintainer", 2);
  if (reopens) for (const act of ["close", "reopen"]) world.repo[act]("stranger", 1);
  await world.pass(30);
  expect([world.repo.item(1).closedAt !== null, world.tickets[0].ended]).toEqual([isClosed, "merged"]);
});

test("S-86 set_base comes too late once there is a pull request", async () => {
  const world = await onRelease({});
  world.repo.comment("maintainer", 2, "Move it to main");
  await world.pass();
  expect(await call(world, "set_base", { branch: "main" })).toMatchObject({ failed: true });
  expect(world.ticket.base).toBe("release");
});
