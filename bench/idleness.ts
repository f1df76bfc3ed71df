import { spawn } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { until } from "../test/support/cleanup.ts";
import { ready, run, setStage } from "../test/support/stage.ts";
import { DEFAULTS, ownCommit } from "./latency.ts";
import { IDLE_MS, interleave, ownMemory, residentMemory, timed } from "./measuring.ts";
import { startPeer } from "./peer.ts";

const PULLS = 50;

export async function idleQuota() {
  const stage = await setStage({
    cues: [[/task-/, ownCommit, ready("Done.")]],
    settings: { ...DEFAULTS, WORKERS: "headless" },
  });
  const peer = await startPeer();
  await stage.start();
  const numbers = Array.from({ length: PULLS }, () => stage.repo.openIssue("maintainer", "Task", "task-end").number);
  // One at a time, since git cannot add worktrees side by side.
  await Promise.all(numbers.map((number) => setTimeout(number * 2000).then(() => peer.spawn(number))));
  for (const number of numbers) await stage.notice(number, /Ready for review/, 600_000);
  for (const { branch } of stage.tickets()) stage.repo.check(branch, "unit", "success");
  await until("AO to follow its pull requests", () => numbers.every(peer.hasFollowed));
  let changedAt = Date.now();
  // The status comments' edits are changes too, and take minutes. Every thread is read once more a minute after its last
  // change, and that read is charged. These 100 threads take another 45 s, at twelve a tick.
  const earlier = stage.github.record();
  do {
    const from = earlier.length;
    await setTimeout(10_000);
    if (earlier.slice(from).some(({ method }) => method === "PATCH")) changedAt = Date.now();
  } while (Date.now() - changedAt < 150_000);
  const [exchanges, calls] = [stage.github.record(), peer.calls()];
  await setTimeout(IDLE_MS);
  const anHour = (count) => (count * 3_600_000) / IDLE_MS;
  return { ours: anHour(exchanges.filter(({ charged }) => charged).length), baseline: anHour(peer.calls() - calls) };
}

export async function idleMemory() {
  const [stage, peer] = [await setStage({ agent: "pi", settings: DEFAULTS }), await startPeer()];
  await stage.start();
  await setTimeout(IDLE_MS);
  return { ours: residentMemory(stage.health().pid), baseline: residentMemory(peer.pid) };
}

/** A worker whose agent has asked a question. The agent is its child, and is left out. */
export async function workerMemory() {
  const stage = await setStage({
    agent: "pi",
    cues: [[/task-/, ownCommit, { report: { status: "blocked", summary: "Which one?" } }]],
    settings: DEFAULTS,
  });
  await stage.start();
  await stage.notice(stage.repo.openIssue("maintainer", "Task", "task-end").number, /Which one/);
  const bare = spawn(process.execPath, ["-e", "process.stdin.resume()"], { env: stage.env });
  await setTimeout(IDLE_MS / 10);
  const figures = { ours: ownMemory(stage.workerPid()), baseline: ownMemory(bare.pid) };
  bare.kill();
  return figures;
}

export async function status() {
  const stage = await setStage({ settings: DEFAULTS });
  await stage.start();
  return interleave(
    () => timed(() => stage.cli("status")),
    () => timed(() => run(process.execPath, ["-e", "0"], { env: stage.env })),
    41,
  );
}
