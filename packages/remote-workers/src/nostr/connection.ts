import { setTimeout as sleep } from "node:timers/promises";
import { backOff } from "@superagent/engine";
import { parseJson } from "@superagent/worker";
import type { Filter } from "nostr-tools/filter";
import { type Event, verifyEvent } from "nostr-tools/pure";
import WebSocket from "ws";
import * as z from "zod";
import { eventSchema, KINDS, LARGEST_MESSAGE, sign } from "./events.ts";

/** A relay that has sent no challenge by then asks for none. */
const CHALLENGE_WAIT_MS = 1000;
const PING_MS = 20_000;
const messageSchema = z.array(z.unknown());

/** So many messages in so many milliseconds, each a little under a Buzz relay's limit. */
export const PACES = { connection: [45, 5000], agent: [110, 60_000] } as const;

export interface ConnectionOptions {
  url: string;
  key: Uint8Array;
  authTag?: string[];
  paces: (readonly [count: number, ms: number])[];
  /** It has connected, authenticated and subscribed. */
  ready(): void;
  /** Its signature has been verified. */
  event(event: Event): void;
  /** The relay has said no to this key, or to something that it sent. */
  refused(reason: string, isAuth: boolean): void;
}

/** One key's connection to a relay. It comes back by itself, and what is sent while it is down is lost. */
export class RelayConnection {
  /** Since when it has been ready; null while it is not. */
  readySince: number | null = null;
  lastError = "it has not answered yet";
  private socket: WebSocket | undefined;
  private readonly filters = new Map<string, Filter[]>();
  private readonly queue: { message(): unknown[]; sent(): void }[] = [];
  private readonly sentAt: number[] = [];
  private isDraining = false;
  private failures = 0;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(private readonly options: ConnectionOptions) {
    this.connect();
  }

  private connect(): void {
    const { url, key, authTag, event: deliver, refused } = this.options;
    const socket = new WebSocket(url, {
      handshakeTimeout: 10_000,
      maxPayload: 10 * LARGEST_MESSAGE,
      perMessageDeflate: false,
    });
    this.socket = socket;
    let [authId, isAlive] = ["", true];
    const pinger = setInterval(() => {
      if (isAlive && socket.readyState === socket.OPEN) socket.ping();
      else socket.terminate();
      isAlive = false;
    }, PING_MS);
    socket.on("pong", () => (isAlive = true)).on("error", ({ message }) => (this.lastError = message));
    socket.on("open", () => (this.timer = setTimeout(() => this.becomeReady(), CHALLENGE_WAIT_MS)));
    socket.on("close", () => {
      clearInterval(pinger);
      clearTimeout(this.timer);
      this.readySince = null;
      if (!this.isClosed) this.timer = setTimeout(() => this.connect(), backOff(++this.failures, 200, 3000));
    });
    socket.on("message", (data) => {
      const [type, first, second, reason] = parseJson(messageSchema, String(data)) ?? [];
      const { data: event } = eventSchema.safeParse(second);
      if (type === "EVENT" && event && verifyEvent(event)) deliver(event);
      else if (type === "AUTH") {
        clearTimeout(this.timer);
        const auth = sign(
          key,
          KINDS.auth,
          "",
          ["relay", url],
          ["challenge", String(first)],
          ...(authTag ? [authTag] : []),
        );
        authId = auth.id;
        socket.send(JSON.stringify(["AUTH", auth]));
      } else if (type === "OK" && second === true && first === authId) this.becomeReady();
      else if ((type === "OK" && second === false) || type === "CLOSED") {
        this.lastError = `it refuses: ${reason ?? second}`;
        refused(String(reason ?? second), first === authId);
        // A connection gets one attempt to authenticate, and is of no use without its link.
        if (first === authId || first === "link") socket.terminate();
      }
    });
  }

  private becomeReady(): void {
    this.readySince = Date.now();
    // A relay that takes the key and then refuses its subscription must not be dialled ever faster.
    setTimeout(() => {
      if (this.readySince) this.failures = 0;
    }, 5000).unref();
    for (const [id, filters] of this.filters) void this.send(() => ["REQ", id, ...filters]);
    this.options.ready();
  }

  subscribe(id: string, ...filters: Filter[]): void {
    if (this.filters.has(id)) return;
    this.filters.set(id, filters);
    void this.send(() => ["REQ", id, ...filters]);
  }

  /** The event is made when its turn comes, so that its time is fresh. Resolves once it is sent or lost. */
  publish(make: () => Event, urgent = false): Promise<void> {
    return this.send(() => ["EVENT", make()], urgent);
  }

  private send(message: () => unknown[], urgent = false): Promise<void> {
    return new Promise((sent) => {
      this.queue.splice(urgent ? 0 : this.queue.length, 0, { message, sent });
      if (!this.isDraining) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    const { queue, sentAt, options } = this;
    this.isDraining = true;
    while (queue.length > 0) {
      const wait = Math.max(
        0,
        ...options.paces.map(([count, ms]) => (sentAt.at(-count) ?? -Infinity) + ms - performance.now()),
      );
      if (wait > 0 && this.readySince) await sleep(wait);
      const next = queue.shift();
      if (next && this.readySince) {
        this.socket?.send(JSON.stringify(next.message()));
        if (sentAt.push(performance.now()) > PACES.agent[0]) sentAt.shift();
      }
      next?.sent();
    }
    this.isDraining = false;
  }

  /** Resolves once what was sent has left, or after two seconds. */
  close(): Promise<void> {
    this.isClosed = true;
    this.readySince = null;
    clearTimeout(this.timer);
    const { socket } = this;
    if (!socket || socket.readyState === socket.CLOSED) return Promise.resolve();
    const timer = setTimeout(() => socket.terminate(), 2000);
    return new Promise((resolve) => socket.once("close", () => resolve(clearTimeout(timer))).close());
  }
}
