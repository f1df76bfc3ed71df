/** Every command and route on a small and a large history, and the libraries on inputs of one and of ten times the size. */
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { cleanUp, until } from "../test/support/cleanup.ts";
import { ready, setStage } from "../test/support/stage.ts";
import { modelGot } from "./latency.ts";
import { median, timed } from "./measuring.ts";
import { instantHost, libraryRouter, stageWithHistory } from "./scale.ts";

async function compare(what, inputs, measure, runs = 5) {
  const figures = [];
  for (const input of inputs) {
    const times = [];
    for (let turn = 0; turn < runs; turn++) times.push(await measure(input));
    figures.push(median(times).toFixed(1).padStart(10));
  }
  console.log(`${what.padEnd(82)}${figures.join("")} ms`);
}

async function commandsAndRoutes() {
  const stages = [await stageWithHistory(100), await stageWithHistory(100_000)];
  console.log("With 100 tickets and a 5 MB transcript, and with 100,000 and a 50 MB one:");
  for (const [index, stage] of stages.entries()) {
    stage.id = stage.read((store) => store.tickets({ limit: 1 }))[0].id;
    mkdirSync(join(stage.state, "transcripts"), { recursive: true });
    writeFileSync(
      join(stage.state, "transcripts", `${stage.id}.jsonl`),
      `${JSON.stringify({ at: 0, role: "result", text: "x".repeat(960) })}\n`.repeat(index ? 50_000 : 5000),
    );
  }
  for (const command of [
    "--help",
    "status",
    "tickets",
    "tickets --json --limit 1000",
    "tickets task",
    "report all",
    "show 50",
    "show ID",
    "logs",
    "panel",
    "pause",
    "resume",
    "backup NEW",
    "doctor",
    "restart",
  ]) {
    await compare(
      `superagent ${command}`,
      stages,
      (stage) =>
        timed(() =>
          stage.cli(...command.replace("ID", stage.id.slice(0, 8)).replace("NEW", crypto.randomUUID()).split(" ")),
        ),
      3,
    );
  }
  for (const path of [
    "state",
    "settings",
    "sources",
    "tickets",
    "tickets?status=ended&limit=1000",
    "tickets?text=task&limit=26",
    "tickets?text=50&limit=26",
    "tickets?text=t&repo=acme/old&author=maintainer&status=stopped&limit=26",
    "tickets?text=task&limit=26&offset=99000",
    "decisions",
    "decisions?text=task&status=accept&limit=26",
    "decisions?text=task&limit=26&offset=99000",
    "report?period=all",
    "ticket?id=ID",
    "transcript?id=ID",
  ]) {
    await compare(`GET /api/${path}`, stages, (stage) =>
      timed(async () => (await stage.api(path.replace("ID", stage.id))).text()),
    );
  }
}

async function longThread(count) {
  const { router, repos, close } = await libraryRouter(1);
  const [repo] = repos;
  repo.openIssue("stranger", "Long");
  for (let index = 0; index < count; index++) repo.comment("stranger", 1, `Comment ${index}. `.repeat(30));
  repo.comment("maintainer", 1, "Do it.");
  return timed(
    () => router.wake() ?? until("the notices", () => repo.comments.length === count + 3, { interval: 5 }),
  ).finally(close);
}

async function followedPulls(count) {
  const { router, repos, close } = await libraryRouter(1, {
    host: instantHost({ head: "tip", bundle: null, uncommitted: [] }),
    tickMs: 200,
  });
  const [repo] = repos;
  for (let index = 0; index < count; index++) repo.openIssue("maintainer", "Task");
  await until(
    "the pull requests",
    () => router.history.counts().review === count && repo.comments.length === 2 * count,
    { timeout: 300_000 },
  );
  await setTimeout(32_000);
  repo.comment("maintainer", repo.pulls()[0].number, "Change it.");
  return timed(
    () => router.wake() ?? until("the answer", () => repo.comments.length === 2 * count + 2, { interval: 5 }),
  ).finally(close);
}

async function largeBundle(megabytes) {
  const stage = await setStage();
  writeFileSync(join(stage.directory, "large"), randomBytes(megabytes * 1e6));
  stage.configure({ SANDBOX_READ: join(stage.directory, "large") });
  stage.model.script = ({ tools, messages }) =>
    tools.length === 0
      ? { text: '{"decision":"accept","reason":""}' }
      : ([{ bash: `cp ${stage.directory}/large . && git add -A && git commit -qm Large` }, ready("Done.")][
          (messages.length - 1) / 2
        ] ?? { text: "Over." });
  await stage.start();
  stage.repo.openIssue("maintainer", "Task");
  const reportedAt = await modelGot(stage, "Reported.");
  await until("the pull request", () => stage.repo.pulls().length, { interval: 5 });
  return Date.now() - reportedAt;
}

export async function wide() {
  await commandsAndRoutes();
  await cleanUp();
  console.log("At one size, and at ten times that:");
  await compare("a request after 200 new comments, to its last notice", [200, 2000], longThread, 3);
  await compare("a comment with 50 pull requests followed, to its answer", [50, 500], followedPulls, 1);
  await compare("a report with a 5 MB bundle, to its pull request", [5, 50], largeBundle, 1);
}
