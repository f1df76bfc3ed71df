/** From something happening on GitHub to an agent knowing of it. */
import { spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isJudging } from "../packages/testkit/dist/index.js";
import { until } from "../test/support/cleanup.ts";
import { ready, setStage } from "../test/support/stage.ts";
import { interleave, median, RUNS } from "./measuring.ts";
import { startPeer } from "./peer.ts";

export const DEFAULTS = { TICK_MS: undefined, WORKERS: undefined, SANDBOX: undefined };
/** Checks belong to a commit, so no two tickets may make the same one. */
export const ownCommit = { bash: "git branch --show-current > new.txt && git add -A && git commit -qm New" };
export const cues = [[/task-/, ready("Done.")]];

/** When the worker's, or the judge's, model first got this text. */
export async function modelGot({ model }, text, judging = false) {
  const fits = (request) =>
    isJudging(request) === judging && request.messages.some((message) => message.text.includes(text));
  return (await until(text, () => model.requests.find(fits))).at;
}

/** Lets a ticket finish, so that the next run has a quiet machine. */
async function settle(stage, number) {
  await stage.notice(number, /Done/);
  await setTimeout(1200);
}

export async function oneTicket(stage, turn, opened = () => {}) {
  const text = `task-${turn}-end`;
  const { number } = stage.repo.openIssue("maintainer", "Task", text);
  const openedAt = Date.now();
  await opened();
  const [judgedAt, promptedAt] = [await modelGot(stage, text, true), await modelGot(stage, text)];
  await settle(stage, number);
  return { sinceOpened: promptedAt - openedAt, sinceJudged: promptedAt - judgedAt };
}

/** Waits for a poll, and then for this turn's share of the interval, so that the turns cover it evenly. */
async function atPhase(exchanges, turn, runs) {
  const from = exchanges.length;
  await until("a poll", () => exchanges.slice(from).some(({ path }) => path.includes("/issues?")));
  await setTimeout((5000 * ((turn % runs) + 0.5)) / runs);
}

/** From starting pi, with nothing around it, to its first request. */
export async function barePi(stage, text) {
  const began = Date.now();
  const args = [
    "--print",
    "--no-session",
    "--no-extensions",
    "--no-skills",
    "--no-prompt-templates",
    "--no-mcp",
    `You are the judge for superagent. ${text}`,
  ];
  await once(
    spawn("pi", args, {
      env: { ...stage.env, PI_OFFLINE: "1", PI_TELEMETRY: "0" },
      cwd: stage.directory,
      stdio: "ignore",
    }),
    "exit",
  );
  return (await modelGot(stage, text, true)) - began;
}

export async function requestToAgent() {
  const stage = await setStage({ agent: "pi", cues, settings: DEFAULTS });
  const exchanges = stage.github.record();
  await stage.start();
  return interleave(
    (turn) => atPhase(exchanges, turn, RUNS).then(async () => (await oneTicket(stage, turn)).sinceOpened),
    () => 15_000,
  );
}

/** Starts the router with webhooks on. Gives a function that delivers one about an issue. */
export async function startWithWebhooks(stage, settings = {}) {
  writeFileSync(join(stage.directory, "secret"), "dummy-secret");
  stage.configure({ WEBHOOK_PORT: 0, WEBHOOK_SECRET_FILE: join(stage.directory, "secret"), ...settings });
  await stage.start();
  const [, port] = await until("the webhooks' port", () => /listening port=(\d+)/.exec(stage.log()));
  const headers = {
    "x-github-event": "issues",
    "x-hub-signature-256": `sha256=${createHmac("sha256", "dummy-secret").update("{}").digest("hex")}`,
  };
  return () => fetch(`http://127.0.0.1:${port}`, { method: "POST", headers, body: "{}" });
}

export async function twoBareStarts(stage, turn) {
  return (await barePi(stage, `first-${turn}-end`)) + (await barePi(stage, `second-${turn}-end`));
}

export async function webhookToAgent() {
  const stage = await setStage({ agent: "pi", cues, settings: DEFAULTS });
  const deliver = await startWithWebhooks(stage);
  return interleave(
    async (turn) => (await oneTicket(stage, turn, deliver)).sinceOpened,
    (turn) => twoBareStarts(stage, turn),
  );
}

/** A stranger opens each issue, so only the maintainer's label asks for it. */
export async function labelToAgent() {
  const stage = await setStage({ agent: "pi", cues, settings: DEFAULTS });
  const deliver = await startWithWebhooks(stage, { LABEL: "agent" });
  async function ours(turn) {
    const { number } = stage.repo.openIssue("stranger", "Task", `task-${turn}-end`);
    await deliver();
    await setTimeout(1200);
    const labelledAt = Date.now();
    stage.repo.label("maintainer", number, "agent");
    await deliver();
    const promptedAt = await modelGot(stage, `task-${turn}-end`);
    await settle(stage, number);
    return promptedAt - labelledAt;
  }
  return interleave(ours, (turn) => barePi(stage, `bare-${turn}-end`));
}

export async function acceptToPrompt() {
  const [stage, peer] = [await setStage({ cues, settings: { WORKERS: "tmux" } }), await startPeer()];
  await stage.start();
  async function theirs(turn) {
    const began = Date.now();
    return (await peer.spawn(turn + 1)) - began;
  }
  return interleave(async (turn) => (await oneTicket(stage, turn)).sinceJudged, theirs);
}

/** Both sides' checks fail at the same moments, spread evenly over 30 s. */
export async function ciFeedback() {
  const stage = await setStage({
    cues: [
      [/"unit" failed/, ready("Seen.")],
      [/task-/, ownCommit, ready("Done.")],
    ],
    settings: DEFAULTS,
  });
  const peer = await startPeer();
  await stage.start();
  const numbers = Array.from(
    { length: RUNS },
    (_, turn) => stage.repo.openIssue("maintainer", "Task", `task-${turn}-end`).number,
  );
  for (const number of numbers) await peer.spawn(number);
  for (const number of numbers) await stage.notice(number, /Ready for review/);
  const branches = stage.tickets().map(({ branch }) => branch);
  for (const branch of branches) stage.repo.check(branch, "unit", "pending");
  await until("AO to follow its pull requests", () => numbers.every(peer.hasFollowed));
  const delays = await Promise.all(
    numbers.map(async (number, turn) => {
      await setTimeout((30_000 * (turn + 0.5)) / RUNS);
      const began = Date.now();
      stage.repo.check(branches[turn], "unit", "failure", { log: `log-${turn}-end` });
      return (await Promise.all([modelGot(stage, `log-${turn}-end`), peer.failCheck(number)])).map((at) => at - began);
    }),
  );
  return { ours: median(delays.map(([ours]) => ours)), baseline: median(delays.map(([, theirs]) => theirs)) };
}
