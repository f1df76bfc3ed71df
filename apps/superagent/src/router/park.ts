/** `superagent stop --all`. Only a router can reach workers on other machines; those on this one need none. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Router } from "@superagent/engine";
import { dismissLocalWorkers } from "@superagent/herdr-workers";
import { openStore } from "@superagent/store";
import { PARK_REQUEST, type State } from "../state.ts";
import { waitUntil } from "./process.ts";

/** `stopRouter` kills a router that takes 10 s to end. */
const PARK_TIMEOUT_MS = 7000;

/** In the router. Aborts when `signal` has, and any runs that were to be parked have ended. */
export function afterParking(router: Router, state: State, signal: AbortSignal): AbortSignal {
  const parked = new AbortController();
  async function park(): Promise<void> {
    if (readFileSync(state.stopped, "utf8") !== PARK_REQUEST) return;
    router.park();
    await waitUntil(() => router.history.tickets({ status: "running", limit: 1 }).length === 0, PARK_TIMEOUT_MS);
  }
  // With no such file, the router was stopped in another way.
  const onAbort = () =>
    void park()
      .catch(() => {})
      .finally(() => parked.abort());
  if (signal.aborted) parked.abort();
  else signal.addEventListener("abort", onAbort);
  return parked.signal;
}

function countRunningElsewhere(state: State): number {
  if (!existsSync(state.database)) return 0;
  const store = openStore(state.database, { readonly: true });
  try {
    const workers = store.ticketIds("running").map((id) => store.ticket(id)?.assignment);
    return workers.filter((one) => one?.state === "running" && !existsSync(join(state.directory, "workers", one.id)))
      .length;
  } finally {
    store.close();
  }
}

/** Once the router has ended. Says what became of the workers. */
export async function parkWorkers(state: State): Promise<string> {
  await dismissLocalWorkers(state.directory);
  const elsewhere = countRunningElsewhere(state);
  if (elsewhere === 0) return "Stopped, and no agent is at work. `superagent start` carries on where each left off.";
  return `Stopped, and no agent on this machine is at work. On other machines ${elsewhere} may go on, within the allowance. To reach them, run \`superagent start\` and then \`superagent stop --all\`.`;
}
