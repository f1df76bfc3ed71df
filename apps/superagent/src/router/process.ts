/** The router's process, as another command sees it. Nothing here touches a worker. */
import { realpathSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { isLocked } from "@superagent/store/lock";
import { readJson, type State } from "../state.ts";
import type { HealthFile } from "./health.ts";
import { isAlive } from "./predecessor.ts";

/** The command line that runs this program. */
export function ownProgram(): string[] {
  return [process.execPath, realpathSync(process.argv[1] ?? "")];
}

/** False if the time ran out first. */
export async function waitUntil(condition: () => boolean, limitMs: number): Promise<boolean> {
  for (const began = Date.now(); !condition(); await setTimeout(20)) if (Date.now() - began > limitMs) return false;
  return true;
}

export async function stopRouter(state: State): Promise<void> {
  const isDown = () => !isLocked(state.lock);
  // A router that has only just taken the lock has yet to replace the last one's health file.
  const pid = () => readJson<HealthFile>(state.health)?.pid ?? Number.NaN;
  await waitUntil(() => isDown() || isAlive(pid()), 5000);
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    if (!isDown() && isAlive(pid())) process.kill(pid(), signal);
    if (await waitUntil(isDown, 10_000)) return;
  }
  throw new Error(`The router does not end. Find the process that holds ${state.lock} open, and end it.`);
}
