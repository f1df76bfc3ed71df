import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { parseJson } from "@superagent/worker";
import { type Event, verifyEvent } from "nostr-tools/pure";
import { type WebSocket, WebSocketServer } from "ws";
import * as z from "zod";
import { eventSchema, KINDS, LARGEST_MESSAGE, tagValue } from "./events.ts";

const AUTH_LIMIT_MS = 30_000;
const PING_MS = 20_000;
const LARGEST_BACKLOG = 64 * 2 ** 20;
const messageSchema = z.array(z.unknown());
const filterSchema = z.object({ kinds: z.array(z.number()) });

export interface RelayOptions {
  host?: string;
  port: number;
  owner: string;
  /** Whether this is a key of one of the owner's live workers. */
  admits(pubkey: string): boolean;
}

export interface Relay {
  port: number;
  isConnected(pubkey: string): boolean;
  close(): void;
}

/** A relay for one router and its workers. It stores nothing, and carries only frames between the owner and one worker. */
export async function startRelay({ host, port, owner, admits }: RelayOptions): Promise<Relay> {
  const server = new WebSocketServer({ host, port, maxPayload: LARGEST_MESSAGE });
  /** By key, each connection with its subscription to frames. */
  const members = new Map<string, Map<WebSocket, unknown>>();
  const mayUse = (pubkey: string) => pubkey === owner || admits(pubkey);

  function forward(event: Event): string {
    if (event.kind === KINDS.presence) return "";
    const recipient = tagValue(event, "p") ?? "";
    if (event.kind !== KINDS.frame || (recipient === owner) === (event.pubkey === owner))
      return "restricted: only frames between the owner and a worker";
    for (const [socket, subscription] of members.get(recipient) ?? []) {
      if (subscription && socket.bufferedAmount < LARGEST_BACKLOG)
        socket.send(JSON.stringify(["EVENT", subscription, event]));
    }
    return "";
  }

  server.on("connection", (socket) => {
    const challenge = crypto.randomUUID();
    const send = (...message: unknown[]) => socket.send(JSON.stringify(message));
    let pubkey = "";
    let isAlive = true;
    const limit = setTimeout(() => pubkey || socket.terminate(), AUTH_LIMIT_MS);
    const pinger = setInterval(() => {
      if (isAlive) socket.ping();
      else socket.terminate();
      isAlive = false;
    }, PING_MS);
    socket.on("error", () => {}).on("pong", () => (isAlive = true));
    socket.on("close", () => {
      clearTimeout(limit);
      clearInterval(pinger);
      if (members.get(pubkey)?.delete(socket) && members.get(pubkey)?.size === 0) members.delete(pubkey);
    });

    socket.on("message", (data) => {
      const [type, first, ...filters] = parseJson(messageSchema, String(data)) ?? [];
      const { data: event } = eventSchema.safeParse(first);
      if (type === "AUTH" && event && !pubkey) {
        const isValid =
          event.kind === KINDS.auth &&
          tagValue(event, "challenge") === challenge &&
          mayUse(event.pubkey) &&
          verifyEvent(event);
        send("OK", event.id, isValid, isValid ? "" : "restricted: not a key of this router");
        if (!isValid) return socket.close();
        pubkey = event.pubkey;
        members.set(pubkey, (members.get(pubkey) ?? new Map()).set(socket, null));
      } else if (!pubkey)
        send(...(event ? ["OK", event.id, false] : ["CLOSED", first]), "auth-required: authenticate first");
      else if (!mayUse(pubkey)) socket.close();
      else if (type === "REQ") {
        // Whatever the filter says, a key gets only what is addressed to it.
        if (filters.some((filter) => filterSchema.safeParse(filter).data?.kinds.includes(KINDS.frame)))
          members.get(pubkey)?.set(socket, first);
        send("EOSE", first);
      } else if (type === "EVENT" && event) {
        // The sender is known, and each recipient verifies the signature.
        const refusal = event.pubkey === pubkey ? forward(event) : "restricted: not your event";
        send("OK", event.id, !refusal, refusal);
      }
    });
    send("AUTH", challenge);
  });

  await once(server, "listening");
  return {
    port: (server.address() as AddressInfo).port,
    isConnected: (pubkey) => members.has(pubkey),
    close() {
      for (const socket of server.clients) socket.terminate();
      server.close();
    },
  };
}
