import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import type { Departure, WorkerEvent } from "@superagent/engine";
import * as z from "zod";
import { Endpoint } from "../link/endpoint.ts";
import { checkCommand, earlySetupSchema, parseJson, toWorkerSchema } from "../link/messages.ts";
import { LINK_VERSION } from "../link/version.ts";
import { Worker } from "../worker.ts";
import { claimDirectory, LOCAL_LINK, readFrames, workerConfigSchema, workerFiles, writeFrame } from "./directory.ts";

/** Runs a worker on this machine. Its messages also go into a journal, for a router that connects after it has ended. */
export async function serveLocally(
  workerDirectory: string,
  terminal: Record<string, string>,
  show?: (text: string) => void,
): Promise<{ worker: Worker; done: Promise<void> }> {
  const files = workerFiles(workerDirectory);
  const { id, directory, transcript, interactive } = workerConfigSchema.parse(
    JSON.parse(readFileSync(files.config, "utf8")),
  );
  const server = createServer();
  await claimDirectory(workerDirectory, server);
  writeFileSync(files.pid, String(process.pid));

  let router: Socket | undefined;
  let sent = 0;
  const endpoint = new Endpoint({
    ...LOCAL_LINK,
    transmit: (frame) => writeFrame(router, frame),
    deliver(_, text, version) {
      const checked = checkCommand(toWorkerSchema, parseJson(z.unknown(), text), version);
      if ("error" in checked) worker.refuse(checked.error);
      else worker.take(checked.message);
    },
  });
  function send(message: { event: WorkerEvent } | { departure: Departure }): void {
    const text = JSON.stringify(message);
    // Progress is frequent, and losing the last of it in a power cut does no harm.
    const isProgress = "event" in message && ["progress", "elapsed"].includes(message.event.type);
    appendFileSync(files.journal, `${text}\n`, { flush: !isProgress });
    void endpoint.send(++sent, text);
  }
  const worker: Worker = new Worker({
    id,
    directory,
    progressMs: 1000,
    terminal: interactive ? terminal : null,
    show: interactive ? show : undefined,
    emit: (event) => send({ event }),
    transcript: (entry) => appendFileSync(transcript, `${JSON.stringify(entry)}\n`),
  });

  server.on("connection", (socket) => {
    socket.on("error", () => {});
    readFrames(socket, (frame) => {
      if (frame.type === "dismiss") return worker.dismiss(frame.when);
      if (frame.type === "setUp") {
        // A router that dies forgets its early workers.
        socket.on("close", () => worker.hasTicket || worker.dismiss("now"));
        const early = frame.version === LINK_VERSION && parseJson(earlySetupSchema, frame.text);
        return early ? worker.setUpEarly(early) : undefined;
      }
      // Any other frame shows that the router listens on this connection. A sweep's sends only `dismiss`.
      const isNew = router !== socket;
      router = socket;
      endpoint.receive(frame);
      if (isNew) endpoint.resend();
    });
  });
  return { worker, done: worker.departure.then((departure) => send({ departure })) };
}
