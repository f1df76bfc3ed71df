import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { connectToWorker, writeFrame } from "@superagent/worker";

const TIMEOUT_MS = 60_000;

async function dismiss(workerDirectory: string): Promise<void> {
  const socket = await connectToWorker(workerDirectory);
  if (!socket) return;
  writeFrame(socket, { type: "dismiss", when: "now" });
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  // The socket closes when the worker's process ends, at times with an error.
  await once(socket.resume(), "close", { signal }).catch(() => {});
  socket.destroy();
  if (signal.aborted) throw new Error(`A worker does not end. Its process id is in ${join(workerDirectory, "pid")}.`);
}

/**
 * Ends the workers of the local host with this `directory`. It needs no router: the next one
 * finds that they have left, and starts their runs again on the same workspaces and conversations.
 */
export async function dismissLocalWorkers(directory: string): Promise<void> {
  const workers = join(directory, "workers");
  const names = existsSync(workers) ? readdirSync(workers) : [];
  await Promise.all(names.map((name) => dismiss(join(workers, name))));
}
