import { writeFileSync } from "node:fs";
import { isLocked } from "@superagent/store/lock";
import { stopRouter } from "../router/process.ts";
import { createState, PARK_REQUEST, statePaths } from "../state.ts";
import { print, withProgress } from "../terminal.ts";

export async function stop(all: boolean): Promise<void> {
  const state = statePaths(process.env);
  createState(state);
  writeFileSync(state.stopped, all ? PARK_REQUEST : "");
  const wasRunning = isLocked(state.lock);
  await withProgress("Stopping", () => stopRouter(state));
  writeFileSync(state.stopped, "");
  if (!wasRunning) print("It was not running.");
  if (all) {
    const { parkWorkers } = await import("../router/park.ts");
    print(await withProgress("Parking the workers", () => parkWorkers(state)));
  } else if (wasRunning) {
    print("Stopped. Workers finish their runs, and `superagent start` picks up all that they report.");
  }
}
