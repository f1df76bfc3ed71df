import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";
import type { Departure, RunStart, WorkerHandle } from "@superagent/engine";
import { Endpoint } from "../link/endpoint.ts";
import {
  type AgentFor,
  type EarlySetup,
  fromWorkerSchema,
  parseJson,
  setupAt,
  setupFor,
  type ToWorker,
  type WorkerSetup,
} from "../link/messages.ts";
import { LINK_VERSION, replaceIfOutdated } from "../link/version.ts";
import { kill, killMarkedProcesses } from "../processes.ts";
import { LOCAL_LINK, readFrames, workerFiles, writeFrame } from "./directory.ts";

interface LocalHandleOptions {
  id: string;
  workerDirectory: string;
  /** Null when the worker has gone already. */
  socket: Socket | null;
  /** An earlier router started it. */
  adopted: boolean;
  setup: WorkerSetup;
  agentFor?: AgentFor;
  receive(seq: number, event: unknown): void;
  signal: AbortSignal;
}

function readIfExists(file: string): string {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}

/** The end of the worker's log, which holds its uncaught errors. */
export function logTail(workerDirectory: string): string {
  return readIfExists(workerFiles(workerDirectory).log).slice(-2000).trim();
}

/** Has a worker that has had no command yet set up its workspace and agent. */
export function sendEarlySetup(socket: Socket | null, start: RunStart, setup: WorkerSetup, agentFor?: AgentFor): void {
  const text = JSON.stringify({ start, setup: setupAt(start, setup, agentFor) } satisfies EarlySetup);
  writeFrame(socket ?? undefined, { type: "setUp", text, version: LINK_VERSION });
}

/** The router's end of the link to a local worker. The socket closes only when the worker's process ends. */
export function createLocalHandle({
  id,
  workerDirectory,
  socket,
  adopted,
  setup,
  agentFor,
  receive,
  signal,
}: LocalHandleOptions): Omit<WorkerHandle, "adopted" | "place"> {
  const files = workerFiles(workerDirectory);
  let departure: Departure | undefined;
  let killTimer: NodeJS.Timeout | undefined;
  function deliver(seq: number, text: string): void {
    const message = parseJson(fromWorkerSchema, text);
    if (message && "departure" in message) departure = message.departure;
    // The engine counts a message that it cannot read as a failure.
    else receive(seq, message?.event);
  }
  const endpoint = new Endpoint({
    ...LOCAL_LINK,
    deliver,
    transmit: (frame) => writeFrame(socket ?? undefined, frame),
  });

  async function follow(): Promise<Departure> {
    try {
      if (socket && !socket.closed) {
        readFrames(socket, (frame) => endpoint.receive(frame));
        // Any frame tells the worker that this connection is the router's.
        writeFrame(socket, { type: "want", seq: 0, next: 0, version: LINK_VERSION });
        while (!socket.closed) await once(socket, "close", { signal }).catch(() => signal.throwIfAborted());
      }
    } finally {
      clearTimeout(killTimer);
      endpoint.close();
      socket?.destroy();
    }
    // What the worker sent while no router listened is in its journal.
    readIfExists(files.journal)
      .split("\n")
      // The last line is empty, or was cut short by the worker's death.
      .slice(0, -1)
      .forEach((text, index) => {
        if (index >= endpoint.received) deliver(index + 1, text);
      });
    if (departure) return departure;
    await killMarkedProcesses(id);
    return {
      kind: "crashed",
      error:
        `The worker's process ended without a word: it was killed, ran out of memory, or the machine restarted.\n${logTail(workerDirectory)}`.trim(),
    };
  }

  const handle: Omit<WorkerHandle, "adopted" | "place"> = {
    departure: follow(),
    send: async (seq, command) =>
      endpoint.send(
        seq,
        JSON.stringify({ command, setup: setupFor(seq, command, setup, agentFor) } satisfies ToWorker),
      ),
    async dismiss(when) {
      if (!socket || socket.closed) return;
      writeFrame(socket, { type: "dismiss", when });
      if (when === "idle") return;
      // An open socket means that the process is alive, so its pid has not been reused.
      killTimer ??= setTimeout(
        () => socket.closed || kill(Number(readFileSync(files.pid, "utf8"))),
        setup.graceMs * 0.9,
      );
      await handle.departure.catch(() => signal.throwIfAborted());
    },
  };
  return replaceIfOutdated(handle, endpoint, adopted ? undefined : "The installed worker");
}
