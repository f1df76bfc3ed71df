/** Finds a worker's processes by a variable that they inherit, however they have detached themselves. */
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";

export const WORKER_ID_VARIABLE = "SUPERAGENT_WORKER";

async function findMarked(entry: string): Promise<number[]> {
  if (process.platform !== "linux") {
    const { stdout } = await promisify(execFile)("/bin/ps", ["-axEww", "-o", "pid=,command="], { maxBuffer: 2 ** 28 });
    return stdout.split("\n").flatMap((line) => (line.includes(` ${entry}`) ? Number.parseInt(line, 10) : []));
  }
  return readdirSync("/proc").flatMap((name) => {
    try {
      return Number(name) && readFileSync(`/proc/${name}/environ`, "latin1").split("\0").includes(entry)
        ? Number(name)
        : [];
    } catch {
      // It has ended, or is someone else's.
      return [];
    }
  });
}

export function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It ended meanwhile.
  }
}

/** For agents that run without the sandbox, which ends its own processes. */
export async function killMarkedProcesses(id: string, variable = WORKER_ID_VARIABLE): Promise<void> {
  for (let round = 0; round < 100; round++) {
    const pids = (await findMarked(`${variable}=${id}`)).filter((pid) => pid !== process.pid);
    if (pids.length === 0) return;
    pids.forEach(kill);
    await setTimeout(10);
  }
}
