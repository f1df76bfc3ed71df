import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Departure, messageOf, type TranscriptEntry, type WorkerEvent } from "@superagent/engine";
import { installFiles, TooLarge, Worker, type WorkerSetup, Workspace } from "@superagent/worker";
import * as z from "zod";
import { encodeBundle, type ToRemote, unpack } from "../messages.ts";
import { restoreConversation, restoreWork, takeCheckpoint } from "./checkpoints.ts";
import type { LaunchEnvironment } from "./launch-environment.ts";
import { fetchMirror } from "./mirror.ts";
import { Uplink } from "./uplink.ts";

const CHECKPOINT_MS = 5 * 60_000;
const BATCH_MS = 3000;
/** Of the 60 s that Kubernetes allows, the rest is kept for going offline (L-13). */
const SHUTDOWN_MS = 45_000;
const DEPARTURE_ACK_MS = 5000;

/**
 * Runs a worker on another machine, as a Buzz harness, and gives its exit code: 0 for every intended stop (L-14).
 * `terminate` aborts when the substrate asks it to stop.
 */
export async function runHarness(launched: LaunchEnvironment, home: string, terminate: AbortSignal): Promise<number> {
  const directory = join(home, "ticket");
  let latest: ToRemote | undefined;
  let first: ToRemote | undefined;
  let agent: WorkerSetup["agent"] | undefined;
  let entries: TranscriptEntry[] = [];
  const stopped = new AbortController();

  const uplink = new Uplink(launched, {
    message(text) {
      const message = unpack(z.custom<ToRemote>(), text);
      if (!message) return;
      if (message.command.type === "run") latest = message;
      if (message.setup && !agent) {
        first = message;
        agent = {
          ...message.setup.agent,
          home: join(home, "agents"),
          env: { ...launched.machine, ...message.setup.agent.env },
        };
        installFiles(agent);
      }
      worker.take({ command: message.command, setup: message.setup && agent && { ...message.setup, agent } });
    },
    dismissed(when) {
      if (when === "now") stopped.abort();
      worker.dismiss(when);
    },
  });

  function sendTranscript(): void {
    if (entries.length > 0) void uplink.send({ transcript: entries });
    entries = [];
  }

  async function sendCheckpoint(workspace: Workspace | null | undefined): Promise<void> {
    try {
      if (workspace && agent) void uplink.send({ checkpoint: await takeCheckpoint(home, workspace, agent) });
    } catch (error) {
      entries.push({
        at: Date.now(),
        role: "note",
        text: `No checkpoint was taken, so a replacement would start from the last: ${messageOf(error)}`,
      });
    }
  }

  async function emit(event: WorkerEvent): Promise<void> {
    if (event.type !== "settled") return void uplink.send({ event });
    // The checkpoint goes first, so that whatever the router has heard of, it can restore.
    await sendCheckpoint(worker.workspace);
    sendTranscript();
    const bundle = event.outcome.kind === "report" ? event.outcome.work?.bundle : null;
    try {
      void uplink.send({ event, parcel: bundle ? encodeBundle(bundle) : undefined });
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      void uplink.send({ event: { ...event, outcome: { kind: "error", error: error.message } } });
    }
  }

  const worker: Worker = new Worker({
    id: launched.nonce,
    directory,
    emit,
    terminal: null,
    progressMs: BATCH_MS,
    parkedMs: launched.idleMs,
    transcript: (entry) => entries.push(entry),
    isBusy: () => !uplink.isIdle,
    fetch: (checkout, signal) =>
      fetchMirror(checkout, join(home, "mirror.git"), latest?.cloneToken, launched.machine, signal),
    restore: {
      conversation: () => first?.checkpoint && restoreConversation(home, first.checkpoint),
      work: async (workspace) => (first?.checkpoint ? restoreWork(home, workspace, first.checkpoint) : ""),
    },
  });
  const timers = [
    setInterval(() => uplink.isIdle && sendTranscript(), BATCH_MS),
    setInterval(
      () => worker.isRunning && uplink.isIdle && worker.inTurn(() => sendCheckpoint(worker.workspace)),
      CHECKPOINT_MS,
    ),
  ];
  const after = (signal: AbortSignal, ms: number) =>
    new Promise((resolve) => signal.addEventListener("abort", () => resolve(sleep(ms, null, { ref: false }))));
  const outOfTime = Promise.race([after(terminate, SHUTDOWN_MS), after(stopped.signal, 0)]);
  terminate.addEventListener("abort", () =>
    worker.leave({ kind: "crashed", error: "It was told to stop from outside: its Pod was deleted or evicted." }),
  );

  async function reportDeparture(departure: Departure): Promise<void> {
    if (departure.kind === "left") return Promise.race([uplink.send({ departure }), sleep(DEPARTURE_ACK_MS)]);
    if (worker.isRunning && agent)
      await sendCheckpoint(await Workspace.reopen(directory, agent, AbortSignal.timeout(SHUTDOWN_MS)));
    sendTranscript();
    await uplink.send({ departure });
  }

  const departure = await worker.departure;
  for (const timer of timers) clearInterval(timer);
  // A stop overtakes whatever is still on its way.
  if (uplink.hasRouter && !stopped.signal.aborted) await Promise.race([reportDeparture(departure), outOfTime]);
  await uplink.goOffline();
  return departure.kind === "left" || terminate.aborted ? 0 : 1;
}
