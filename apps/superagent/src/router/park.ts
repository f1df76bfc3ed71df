import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { dismissLocalWorkers } from "@superagent/herdr-workers";
import type { State } from "../state.ts";

/** Ends the workers while no router runs, and says what became of them. */
export async function parkWorkers(state: State): Promise<string> {
  const count = await dismissLocalWorkers(state.directory);
  const remote = join(state.directory, "remote");
  const elsewhere = existsSync(remote) && readdirSync(remote).length > 0;
  return [
    `Stopped, and parked ${count} ${count === 1 ? "worker" : "workers"} on this machine. Their work is kept, and \`superagent start\` carries on with it.`,
    ...(elsewhere ? ["Workers on other machines go on until their run or its allowance ends."] : []),
  ].join("\n");
}
