import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@superagent/engine";
import { readJson, type State } from "../state.ts";

function openFiles(pid: string): string[] {
  try {
    return readdirSync(`/proc/${pid}/fd`).map((descriptor) => readlinkSync(`/proc/${pid}/fd/${descriptor}`));
  } catch {
    return [];
  }
}

function holderOf(files: string[]): string | undefined {
  if (files.length === 0) return undefined;
  if (!existsSync("/proc/self/fd"))
    return spawnSync("lsof", ["-t", ...files], { encoding: "utf8" }).stdout?.split("\n")[0] || undefined;
  return readdirSync("/proc").find((pid) => Number(pid) && openFiles(pid).some((file) => files.includes(file)));
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * pi-superagent keeps its state in the same directory, and two routers would answer every issue twice. It shows by a
 * health file that is not ours and names a live process, or by a database that is not ours and is open.
 */
export function refuseBesidePredecessor(state: State): void {
  const directory = realpathSync(state.directory);
  const databases = readdirSync(directory).filter(
    (name) => /\.(db|sqlite3?)$/.test(name) && !state.database.endsWith(`/${name}`),
  );
  const health = readJson<{ program?: string; pid?: number }>(state.health);
  const named = health?.program !== "superagent" && health?.pid && isAlive(health.pid) ? health.pid : undefined;
  const pid = named ?? holderOf(databases.map((name) => join(directory, name)));
  if (pid)
    throw new SetupError(
      `pi-superagent is running on ${state.directory} (process ${pid}).`,
      "Stop it first, and its health job too.",
    );
}
