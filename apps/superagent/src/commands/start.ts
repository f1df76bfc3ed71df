import { spawn } from "node:child_process";
import { existsSync, openSync, readFileSync, rmSync } from "node:fs";
import { isLocked } from "@superagent/store/lock";
import { readStatus } from "../router/health.ts";
import { refuseBesidePredecessor } from "../router/predecessor.ts";
import { ownProgram, waitUntil } from "../router/process.ts";
import { createState, statePaths } from "../state.ts";
import { withProgress } from "../terminal.ts";
import { status } from "./status.ts";

/** glibc's own default. Unless it is set, glibc raises it as large buffers are freed, and then keeps their memory. */
const MALLOC_SETTINGS = { MALLOC_TRIM_THRESHOLD_: String(128 * 1024) };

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
    const env = { ...MALLOC_SETTINGS, ...process.env, PI_SUPERAGENT_STATE: state.directory };
    const child = spawn(node, [...program, "run", "--background"], {
      env,
      cwd: state.directory,
      detached: true,
      stdio: ["ignore", output, output],
    });
    const hasEnded = () => (child.exitCode ?? child.signalCode) !== null && !isLocked(state.lock);
    await withProgress("Starting", () => waitUntil(() => hasEnded() || readStatus(state).starting === false, 60_000));
    child.unref();
    if (hasEnded()) throw new Error(`The router ended at once: ${readFileSync(state.output, "utf8").trim()}`);
  }
  status(false);
}
