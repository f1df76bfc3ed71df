import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { Endpoint } from "../link/endpoint.ts";
import { Worker } from "../worker.ts";
import { LOCAL_LINK, ordersShape, postFiles, readFrames, takePost, writeFrame } from "./post.ts";

/** Runs a worker at a post. Its messages also go into a journal, which a router reads if the worker has gone by then. */
export async function serveLocally(
  post: string,
  terminal: Record<string, string>,
): Promise<{ worker: Worker; done: Promise<void> }> {
  const files = postFiles(post);
  const { id, directory, transcript, interactive } = ordersShape.parse(JSON.parse(readFileSync(files.orders, "utf8")));
  const server = createServer();
  await takePost(post, server);
  writeFileSync(files.pid, String(process.pid));

  let router: Socket | undefined;
  let sent = 0;
  const endpoint = new Endpoint({
    ...LOCAL_LINK,
    transmit: (frame) => writeFrame(router, frame),
    deliver: (_, text) => worker.take(JSON.parse(text)),
  });
  function send(message: object): void {
    const text = JSON.stringify(message);
    appendFileSync(files.journal, `${text}\n`, { flush: !text.startsWith('{"event":{"type":"progress"') });
    void endpoint.send(++sent, text);
  }
  const worker: Worker = new Worker({
    id,
    directory,
    progressMs: 1000,
    terminal: interactive ? terminal : null,
    emit: (event) => send({ event }),
    transcript: (entry) => appendFileSync(transcript, `${JSON.stringify(entry)}\n`),
  });

  server.on("connection", (socket) => {
    socket.on("error", () => {});
    readFrames(socket, (frame) => {
      if (frame.type === "dismiss") return worker.dismiss(frame.when);
      // A sweep only looks in. The router is whoever speaks the link.
      const isNew = router !== socket;
      router = socket;
      endpoint.receive(frame);
      if (isNew) endpoint.resend();
    });
  });
  return { worker, done: worker.departure.then((departure) => send({ departure })) };
}
