/** `start`, `stop` and `restart`. None of them touches a worker. */
import { spawn } from "node:child_process";
import { existsSync, openSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { isLocked } from "@superagent/store/lock";
import { type HealthFile, readStatus } from "../router/health.ts";
import { isAlive, refuseBesidePredecessor } from "../router/predecessor.ts";
import { createState, readJson, type State, statePaths } from "../state.ts";
import { print, withProgress } from "../terminal.ts";
import { status } from "./status.ts";

export function ownProgram(): string[] {
  return [process.execPath, realpathSync(process.argv[1] ?? "")];
}

async function until(condition: () => boolean, limitMs: number): Promise<boolean> {
  for (const began = Date.now(); !condition(); await setTimeout(20)) if (Date.now() - began > limitMs) return false;
  return true;
}

/** `unlessStopped` is for the health job, which must leave a router alone that was stopped on purpose. */
export async function start(unlessStopped = false): Promise<void> {
  const state = statePaths(process.env);
  if (unlessStopped && (existsSync(state.stopped) || isLocked(state.lock))) return;
  createState(state);
  rmSync(state.stopped, { force: true });
  if (!isLocked(state.lock)) {
    refuseBesidePredecessor(state);
    rmSync(state.health, { force: true });
    const output = openSync(state.output, "w", 0o600);
    const [node = "", ...program] = ownProgram();
    const env = { ...process.env, PI_SUPERAGENT_STATE: state.directory };
    const child = spawn(node, [...program, "run", "--background"], {
      env,
      cwd: state.directory,
      detached: true,
      stdio: ["ignore", output, output],
    });
    const hasEnded = () => (child.exitCode ?? child.signalCode) !== null && !isLocked(state.lock);
    await withProgress("Starting", () => until(() => hasEnded() || readStatus(state).starting === false, 60_000));
    child.unref();
    if (hasEnded()) throw new Error(`The router ended at once: ${readFileSync(state.output, "utf8").trim()}`);
  }
  status(false);
}

async function end(state: State): Promise<void> {
  const isDown = () => !isLocked(state.lock);
  // A router that has only just taken the lock has yet to replace the last one's health file.
  const pid = () => readJson<HealthFile>(state.health)?.pid ?? Number.NaN;
  await until(() => isDown() || isAlive(pid()), 5000);
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    if (!isDown() && isAlive(pid())) process.kill(pid(), signal);
    if (await until(isDown, 10_000)) return;
  }
  throw new Error(`The router does not end. Find the process that holds ${state.lock} open, and end it.`);
}

export async function stop(): Promise<void> {
  const state = statePaths(process.env);
  createState(state);
  writeFileSync(state.stopped, "");
  const wasRunning = isLocked(state.lock);
  await withProgress("Stopping", () => end(state));
  print(
    wasRunning
      ? "Stopped. Workers finish their runs, and `superagent start` picks up all that they report."
      : "It was not running.",
  );
}

export async function restart(): Promise<void> {
  await withProgress("Stopping", () => end(statePaths(process.env)));
  await start();
}
