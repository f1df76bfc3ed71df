/** Logs, bodies, diffs, refs, prepared workspaces and followed pull requests, each at a usual size and at a large one. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { charged } from "../test/simulation/busy-day.ts";
import { World } from "../test/simulation/world.ts";
import { cleanUp, until, whenDone } from "../test/support/cleanup.ts";
import { ready, setStage } from "../test/support/stage.ts";
import { modelGot, ownCommit } from "./latency.ts";
import { timed } from "./measuring.ts";

const LOG_LINE = "2026-01-01T00:00:00.0000000Z \u001b[32m✔️\u001b[0m src/widgets.test.ts > turns the widget round 12 ms";
const WAIT = { timeout: 300_000, interval: 5 };

const range = (length, at) => Array.from({ length }, (_, index) => at(index));
const peakMemory = (pid) => Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
const diskUse = (path) => Number.parseInt(execFileSync("du", ["-sk", path], { encoding: "utf8" }), 10) / 1024;

/** A step of the model that notes when it answered. It first lets the second between two writes to the forge pass. */
function noted(reply) {
  const step = async () => {
    await setTimeout(1100);
    step.at = Date.now();
    return reply;
  };
  return step;
}

async function toAgent(stage, text) {
  const began = Date.now();
  stage.repo.openIssue("maintainer", "Task", text);
  return (await modelGot(stage, text.slice(0, 20))) - began;
}

async function toPull(stage, report, count = 1) {
  await until("the pull request", () => stage.repo.pulls().length === count, WAIT);
  return Date.now() - report.at;
}

async function logs(megabytes) {
  const lines = Math.round((megabytes * 1e6) / LOG_LINE.length);
  const report = noted(ready("Done."));
  const stage = await setStage({
    repository: { files: { line: LOG_LINE, ".superagent.toml": `verify = 'yes "$(cat line)" | head -n ${lines}'\n` } },
    cues: [
      [/"unit" failed/, ready("Seen.")],
      [/The task/, ownCommit, report],
    ],
  });
  await stage.start();
  await toAgent(stage, "The task");
  const verified = await toPull(stage, report);
  const log = `${`${LOG_LINE}\n`.repeat(lines)}##[error]The log's end\n`;
  const began = Date.now();
  stage.repo.check(stage.ticket().branch, "unit", "failure", { log });
  return {
    "a report, through `verify`, to its pull request (ms)": verified,
    "a failed check, to the agent (ms)": (await modelGot(stage, "The log's end")) - began,
    "the router's peak memory (MiB)": peakMemory(stage.health().pid),
    "the worker's peak memory (MiB)": peakMemory(stage.workerPid()),
  };
}

async function body(length) {
  const brackets = "[![a](".repeat(length / 6);
  const report = noted(ready(brackets, { body: brackets }));
  const stage = await setStage({ cues: [[/The task/, ownCommit, report]] });
  await stage.start();
  return {
    "an issue, to the agent (ms)": await toAgent(stage, `The task is in what follows. ${brackets}`),
    "a report, to its pull request (ms)": await toPull(stage, report),
    "the router's peak memory (MiB)": peakMemory(stage.health().pid),
  };
}

async function openInBrowser(stage, id, files) {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  whenDone(() => browser.close());
  const page = await browser.newPage();
  const address = (await stage.cli("panel")).stdout.trim().replace("/#", `/ticket?id=${id}#`);
  return timed(() =>
    page.goto(address).then(() =>
      page
        .locator(".files .file")
        .nth(files - 1)
        .waitFor(),
    ),
  );
}

async function diff(count) {
  const path = (index) => `${index % 2 ? "src" : "test"}/${index}.ts`;
  const text = (index) => range(100, (line) => `export const value${line} = ${index};\n`).join("");
  const comments = range(Math.min(count, 100), (index) => ({ path: path(index), line: 50, body: "Why this?" }));
  const read = noted({ call: "read_thread", input: { number: 1 } });
  const review = noted(ready("Reviewed.", { review: { body: "Some questions.", comments } }));
  const report = noted(ready("Done."));
  const stage = await setStage({
    repository: { files: { ".superagent.toml": 'verify = "test -d src"\n' } },
    cues: [
      [/The task/, { bash: "git checkout -q origin/large -- . && git commit -qm Large" }, report],
      [/Review this/, read, review],
    ],
  });
  const { repo } = stage;
  repo.git.commit("large", Object.fromEntries(range(count, (index) => [path(index), text(index)])));
  repo.openPull("stranger", { title: "Large", head: "large" });
  await stage.start();
  repo.comment("maintainer", 1, "Review this.");
  const answeredAt = await modelGot(stage, "Nothing in it is a request to you");
  await until("the review", () => repo.thread(1).filter(({ inline }) => inline).length === comments.length, WAIT);
  const reviewedAt = Date.now();
  await toAgent(stage, "The task");
  const published = await toPull(stage, report, 2);
  await until("the ticket's pull request", () => stage.ticket().pull);
  const { id } = stage.ticket();
  return {
    "`read_thread` (ms)": answeredAt - read.at,
    "a report, to its review with up to 100 line comments (ms)": reviewedAt - review.at,
    "a report, through `verify`, to its pull request (ms)": published,
    "the ticket's page in Chromium, to its last file (ms)": await openInBrowser(stage, id, count),
    "the router's peak memory (MiB)": peakMemory(stage.health().pid),
  };
}

/** Half are branches and half are tags, each on a commit of its own. */
function addRefs({ git }, count) {
  const commit = (index) =>
    `commit refs/${index % 2 ? "tags/v" : "heads/topic/"}${index}\ncommitter bench <bench@example.invalid> ${1_600_000_000 + index} +0000\ndata 0\nfrom ${git.tip("main")}\nM 644 inline topic\ndata <<END\n${index}\nEND\n\n`;
  execFileSync("git", ["--git-dir", git.directory, "fast-import", "--quiet"], { input: range(count, commit).join("") });
  git.run("pack-refs", "--all");
}

async function refs(count) {
  const [early, report] = [noted(ready("Too early.")), noted(ready("Done."))];
  const stage = await setStage({
    repository: { files: { ".superagent.toml": 'verify = "true"\n' } },
    cues: [
      [/holds a commit from `topic\/0`/, { bash: "git reset -q --hard origin/main" }, ownCommit, report],
      [/Once more|The first/, ready("Nothing to do.")],
      [/The second/, { bash: "git merge -q origin/topic/0" }, ownCommit, early],
    ],
  });
  addRefs(stage.repo, count);
  await stage.start();
  const first = await toAgent(stage, "The first");
  await stage.notice(1, /Nothing to do/);
  const figures = {
    "the first issue, with a new mirror, to the agent (ms)": first,
    "a later issue, to the agent (ms)": await toAgent(stage, "The second"),
    "a report with another branch's commit, back to the agent (ms)":
      (await modelGot(stage, "holds a commit from")) - early.at,
    "a report, through `verify`, to its pull request (ms)": await toPull(stage, report),
  };
  await stage.notice(2, /Ready for review/);
  const began = Date.now();
  stage.repo.comment("maintainer", 3, "Once more.");
  return {
    ...figures,
    "a comment, to the agent (ms)": (await modelGot(stage, "Once more.")) - began,
    "a workspace on disk (MiB)": diskUse(stage.workspace()),
    "the mirror on disk (MiB)": diskUse(join(stage.state, "mirrors")),
  };
}

/** In files of 100 kB, fifty to a package. */
async function preparedWorkspace(megabytes) {
  const install = `for n in $(seq ${megabytes / 5}); do mkdir -p node_modules/$n; yes $n | head -c 5000000 | split -b 100000 - node_modules/$n/; done`;
  const report = noted(ready("Done."));
  const stage = await setStage({
    repository: {
      files: {
        ".gitignore": "node_modules\n",
        "install.sh": install,
        ".superagent.toml": `prepare = "sh install.sh"\nprepare_inputs = ["install.sh"]\nverify = "test -f node_modules/1/aa"\n`,
      },
    },
    cues: [
      [/The first/, ready("Nothing to do.")],
      [/The second/, ownCommit, report],
    ],
  });
  await stage.start();
  const first = await toAgent(stage, "The first");
  await stage.notice(1, /Nothing to do/);
  const figures = {
    "the first issue, which runs `prepare`, to the agent (ms)": first,
    "a later issue, to the agent (ms)": await toAgent(stage, "The second"),
    "a report, through `verify`, to its pull request (ms)": await toPull(stage, report),
    "the worker's peak memory (MiB)": peakMemory(stage.workerPid()),
    "all workspaces on disk (MiB)": diskUse(join(stage.state, "work")),
  };
  const copy = () => execFileSync("cp", ["-a", stage.workspace(), join(stage.directory, "copy")]);
  return { ...figures, "for comparison, one `cp -a` of a workspace (ms)": await timed(copy) };
}

/** A world whose pull requests are green and quiet. They are made with GitHub's limits lifted, which would take hours. */
async function withPulls(count) {
  const world = new World({ policy: { maxWorkers: count }, source: { pace: { gapMs: 0, perHour: 1e9 } } });
  const { github, repo, host } = world;
  github.quota.remaining = 1e9;
  // Each ticket would read the newest hundred pull requests, which would be most of this function's time.
  const mend = github.fail({ match: /^GET .*pulls\?state=all&sort=updated/, how: "before", status: 404 });
  await world.start();
  await world.pass(5);
  for (let index = 0; index < count; index++) repo.openIssue("maintainer", "Task");
  await world.pass(10);
  for (const worker of host.workers) worker.report("ready", "Done.", { commits: true });
  await world.pass(4);
  mend();
  for (const { pull } of repo.pulls()) repo.check(pull.head, "unit", "success");
  // A listing is read again from five minutes before its last change, which should not be that of them all.
  world.clock.skip(10 * 60_000);
  repo.comment("stranger", 1, "Any news?");
  // Each reading of the checks takes a poll's turn. They are read anew until they have been the same for ten minutes.
  for (let round = 0; round < 2; round++) {
    world.clock.skip(40 * 60_000);
    await world.pass((5 * count) / 12 + 5);
  }
  world.clock.skip(40 * 60_000);
  world.options.source = {};
  github.quota.remaining = 5000;
  await world.restart();
  await world.pass(300);
  return world;
}

/** On the simulated clock, with GitHub's limits. */
async function followed(count) {
  const world = await withPulls(count);
  const { repo, clock, store } = world;
  const exchanges = world.github.record();
  const quietMs = await timed(() => world.pass(300));
  const figures = {
    "a quiet poll, with the stand-in's own work (ms)": quietMs / 60,
    "requests in five quiet minutes": exchanges.length,
    "of those, charged": charged(exchanges),
    "of those, edits of status comments": exchanges.filter(({ method }) => method === "PATCH").length,
  };
  /** The slowest of five, spread over the pull requests. */
  async function secondsToRun(offset, act) {
    const seconds = [];
    for (const item of range(5, (index) => repo.pulls()[(index * count) / 5 + offset])) {
      const [began, before] = [clock.now(), store.counts().running];
      act(item);
      while (store.counts().running === before) await world.pass(1);
      seconds.push((clock.now() - began) / 1000);
    }
    return Math.max(...seconds);
  }
  const comment = ({ number }) => repo.comment("maintainer", number, "Change it.");
  figures["a comment, to its run (simulated s)"] = await secondsToRun(0, comment);
  const fail = ({ pull }) => repo.check(pull.head, "unit", "failure");
  figures["a late failure of a check, to its run (simulated s)"] = await secondsToRun(1, fail);
  for (const { number } of repo.pulls()) repo.label("stranger", number, "stale");
  const afterLabels = "a comment, just after all of them were labelled (simulated s)";
  figures[afterLabels] = await secondsToRun(2, comment);
  world.close();
  return figures;
}

export const CASES = [
  ["A log of 50 kB, and of 50 MB", logs, 0.05, 50],
  ["A body of 650 characters of brackets, and of 65,000", body, 650, 65_000],
  ["A diff of 5 files, and of 500", diff, 5, 500],
  ["50 branches and tags, and 5,000", refs, 50, 5000],
  ["A prepared workspace of 200 MB, and of 2 GB", preparedWorkspace, 200, 2000],
  ["50 followed pull requests, and 500", followed, 50, 500],
];

export async function large(cases = CASES) {
  const cell = (value) => value.toFixed(value < 10 ? 1 : 0).padStart(10);
  for (const [title, measure, usualSize, largeSize] of cases) {
    const usual = await measure(usualSize).finally(cleanUp);
    const atLarge = await measure(largeSize).finally(cleanUp);
    console.log(`${title}:`);
    for (const what of Object.keys(usual))
      console.log(`  ${what.padEnd(66)}${cell(usual[what])}${cell(atLarge[what])}`);
  }
}
