import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";
import type { Departure, WorkerHandle } from "@superagent/engine";
import { Endpoint } from "../link/endpoint.ts";
import { fromWorkerShape, parseJson, type ToWorker, type WorkerSetup } from "../link/messages.ts";
import { kill, killStrays } from "../strays.ts";
import { LOCAL_LINK, postFiles, readFrames, writeFrame } from "./post.ts";

interface HoldOptions {
  id: string;
  post: string;
  /** Null when the worker has gone already. */
  socket: Socket | null;
  setup: WorkerSetup;
  receive(seq: number, event: unknown): void;
  signal: AbortSignal;
}

function readIfThere(file: string): string {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}

/** The end of what a worker's process wrote outside the link. */
export function lastWords(post: string): string {
  return readIfThere(postFiles(post).log).slice(-2000).trim();
}

/** The router's end of the link to a local worker. The socket closes only when the worker's process ends. */
export function holdLocally({
  id,
  post,
  socket,
  setup,
  receive,
  signal,
}: HoldOptions): Omit<WorkerHandle, "adopted" | "place"> {
  const files = postFiles(post);
  let said: Departure | undefined;
  let killer: NodeJS.Timeout | undefined;
  function deliver(seq: number, text: string): void {
    const message = parseJson(fromWorkerShape, text);
    if (message && "departure" in message) said = message.departure;
    else if (message) receive(seq, message.event);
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
        writeFrame(socket, { type: "want", seq: 0, next: 0 });
        while (!socket.closed) await once(socket, "close", { signal }).catch(() => signal.throwIfAborted());
      }
    } finally {
      clearTimeout(killer);
      endpoint.close();
      socket?.destroy();
    }
    readIfThere(files.journal)
      .split("\n")
      .forEach((text, index) => {
        if (index >= endpoint.received) deliver(index + 1, text);
      });
    if (said) return said;
    await killStrays(id);
    return {
      kind: "crashed",
      error:
        `The worker's process ended without a word: it was killed, ran out of memory, or the machine restarted.\n${lastWords(post)}`.trim(),
    };
  }

  return {
    departure: follow(),
    send: (seq, command) =>
      endpoint.send(seq, JSON.stringify({ command, ...(seq === 1 && { setup }) } satisfies ToWorker)),
    async dismiss(when) {
      if (!socket || socket.closed) return;
      writeFrame(socket, { type: "dismiss", when });
      if (when === "idle") return;
      // While its socket is open the process lives, so its id cannot be another's yet.
      killer ??= setTimeout(() => socket.closed || kill(Number(readFileSync(files.pid, "utf8"))), setup.graceMs * 0.9);
      await this.departure.catch(() => signal.throwIfAborted());
    },
  };
}
