import { once } from "node:events";
import { createServer } from "node:net";
import { EventRepository } from "@nostr-relay/common";
import { NostrRelay } from "@nostr-relay/core";
import WebSocket, { WebSocketServer } from "ws";
import { randomFrom } from "../simulation/history.ts";
import { whenDone } from "./cleanup.ts";

export async function freePort(host = "127.0.0.1") {
  const server = createServer().listen(0, host);
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function listen(host, port, accept) {
  const server = new WebSocketServer({ host, port }).on("connection", (socket) => accept(socket.on("error", () => {})));
  await once(server, "listening");
  const close = () => {
    for (const socket of server.clients) socket.terminate();
    return new Promise((resolve) => server.close(resolve));
  };
  whenDone(close);
  return { url: `ws://${host}:${server.address().port}`, port: server.address().port, close };
}

class NothingStored extends EventRepository {
  isSearchSupported = () => false;
  upsert = () => ({ isDuplicate: false });
  find = () => [];
  destroy = async () => {};
}

/** A relay that is not ours. It admits anyone, and `seen` collects what passes. */
export async function startOtherRelay(host = "127.0.0.1", port = 0, seen = []) {
  const relay = new NostrRelay(new NothingStored(), {
    hostname: host,
    filterResultCacheTtl: 0,
    eventHandlingResultCacheTtl: 0,
  });
  whenDone(() => relay.destroy());
  const listening = await listen(host, port, (socket) => {
    relay.handleConnection(socket);
    socket
      .on("close", () => relay.handleDisconnect(socket))
      .on("message", (data) => {
        const message = JSON.parse(data);
        if (message[0] === "EVENT") seen.push(message[1]);
        relay.handleMessage(socket, message);
      });
  });
  return { ...listening, seen };
}

/** Stands before a relay, and drops a fifth of the events each way and repeats another fifth. */
export async function startLossyLink(host, target) {
  const random = randomFrom(20);
  const counts = { dropped: 0, repeated: 0 };
  const pass = (to) => (data) => {
    const fate = String(data).startsWith('["EVENT"') ? random(5) : 4;
    if (fate === 0) counts.dropped++;
    else if (to.readyState === to.OPEN) to.send(String(data));
    if (fate === 1 && ++counts.repeated)
      setTimeout(() => to.readyState === to.OPEN && to.send(String(data)), random(300));
  };
  const listening = await listen(host, 0, (near) => {
    const far = new WebSocket(target).on("error", () => {});
    far.on("message", pass(near)).on("close", () => near.close());
    near.on("message", pass(far)).on("close", () => far.terminate());
  });
  return { ...listening, counts };
}
