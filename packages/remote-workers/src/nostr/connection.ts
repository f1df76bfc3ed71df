import type { Agent } from "node:http";
import { backOff, type Logger } from "@superagent/engine";
import { parseJson } from "@superagent/worker";
import type { Filter } from "nostr-tools/filter";
import { verifyEvent } from "nostr-tools/pure";
import WebSocket from "ws";
import * as z from "zod";
import { pause } from "../pause.ts";
import { eventSchema, KINDS, LARGEST_MESSAGE, type RelayEvent, sign } from "./events.ts";

/** A relay that has sent no challenge by then asks for none. */
const CHALLENGE_WAIT_MS = 1000;
const PING_MS = 20_000;
const messageSchema = z.array(z.unknown());

/** So many messages in so many milliseconds. */
type Pace = readonly [count: number, ms: number];
/** Each is a little under a Buzz relay's limit. A key with no owner, as the router's is, gets the lowest. */
export const PACES = { connection: [45, 5000], agent: [110, 60_000], unowned: [55, 60_000] } as const;

interface PublishOptions {
  /** It goes before all that waits. */
  isUrgent?: boolean;
  /** It takes the place of a waiting event with the same key, so that repeats do not pile up behind a slow relay. */
  key?: string;
}

interface Outgoing extends PublishOptions {
  message(): [type: string, ...rest: unknown[]];
  sent(): void;
}

/** The way to a relay through a proxy, and the certificate authorities to trust in place of the usual ones. */
export interface SocketOptions {
  agent?: Agent;
  ca?: string[];
}

interface ConnectionOptions {
  url: string;
  socket?: SocketOptions;
  key: Uint8Array;
  authTag?: string[];
  paces: Pace[];
  logger: Logger;
  /** It has connected, authenticated and subscribed. */
  ready(): void;
  /** Its signature has been verified. */
  event(event: RelayEvent): void;
  /** The relay has said no to this key, or to something that it sent. */
  refused(reason: string, isAuth: boolean): void;
}

export type Connection = Pick<RelayConnection, "readySince" | "lastError" | "subscribe" | "publish" | "close">;
export type Connect = (options: ConnectionOptions) => Connection;
export const connectToRelay: Connect = (options) => new RelayConnection(options);

/** One key's connection to a relay. It comes back by itself, and what is sent while it is down is lost. */
class RelayConnection {
  /** Since when it has been ready, by `performance.now`; null while it is not. */
  readySince: number | null = null;
  lastError = "it has not answered yet";
  private socket: WebSocket | undefined;
  private readonly filters = new Map<string, Filter[]>();
  private readonly queue: Outgoing[] = [];
  /** Events that the relay has not answered, oldest first, by id. */
  private readonly unanswered = new Map<unknown, Outgoing>();
  /** Taken on once the relay has refused something for its rate. */
  private slowPace: Pace | null = null;
  private pausedUntil = 0;
  private readonly sentAt: number[] = [];
  private isDraining = false;
  private failures = 0;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;
  private authId = "";

  constructor(private readonly options: ConnectionOptions) {
    this.connect();
  }

  private connect(): void {
    const { url, logger } = this.options;
    const socket = new WebSocket(url, {
      ...this.options.socket,
      handshakeTimeout: 10_000,
      maxPayload: LARGEST_MESSAGE,
      perMessageDeflate: false,
    });
    this.socket = socket;
    let isAlive = true;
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
      if (!this.isClosed && (this.readySince !== null || this.failures === 0))
        logger.warn("relay.unreachable", { error: this.lastError });
      this.readySince = null;
      this.unanswered.clear();
      if (!this.isClosed) this.timer = setTimeout(() => this.connect(), backOff(++this.failures, 200, 3000));
    });
    socket.on("message", (data) => this.onMessage(socket, parseJson(messageSchema, String(data)) ?? []));
  }

  private onMessage(socket: WebSocket, [type, first, second, third]: unknown[]): void {
    const { url, key, authTag } = this.options;
    switch (type) {
      case "EVENT": {
        const { data: event } = eventSchema.safeParse(second);
        if (event && verifyEvent(event)) this.options.event(event);
        break;
      }
      case "AUTH": {
        clearTimeout(this.timer);
        const auth = sign(
          key,
          KINDS.auth,
          "",
          ["relay", url],
          ["challenge", String(first)],
          ...(authTag ? [authTag] : []),
        );
        this.authId = auth.id;
        socket.send(JSON.stringify(["AUTH", auth]));
        break;
      }
      case "OK":
        if (second !== true) this.onRefusal(socket, first, String(third));
        else if (first === this.authId) this.becomeReady();
        this.unanswered.delete(first);
        break;
      case "CLOSED":
        this.onRefusal(socket, first, String(second));
        break;
      case "NOTICE":
        // A notice names no event. The relay answers in order, so it is about the oldest that has no answer.
        if (String(first).startsWith("rate-limited:"))
          this.slowDown(this.unanswered.keys().next().value, String(first));
        else this.options.logger.warn("relay.notice", { text: String(first).slice(0, 300) });
    }
  }

  private onRefusal(socket: WebSocket, id: unknown, reason: string): void {
    this.lastError = `it refuses: ${reason}`;
    if (reason.startsWith("rate-limited:")) this.slowDown(id, reason);
    else this.options.refused(reason, id === this.authId);
    // A connection gets one attempt to authenticate, and is of no use without its link.
    if (id === this.authId || id === "link") socket.terminate();
  }

  /** Waits as long as the relay asks, goes on at a lower pace, and sends the refused event again. */
  private slowDown(id: unknown, reason: string): void {
    const now = performance.now();
    if (now >= this.pausedUntil) {
      const [count, ms] = this.slowPace ?? PACES.unowned;
      this.slowPace = [this.slowPace ? Math.max(10, Math.floor(count * 0.8)) : count, ms];
      this.options.logger.warn("relay.slowed", { reason, eventsPerMinute: this.slowPace[0] });
    }
    const seconds = Math.min(Number(/retry in (\d+)s/.exec(reason)?.[1] ?? 5), 60);
    this.pausedUntil = Math.max(this.pausedUntil, now + Math.max(seconds, 1) * 1000);
    const refused = this.unanswered.get(id);
    this.unanswered.delete(id);
    if (refused && !this.waitingLike(refused)) void this.send(refused.message, refused);
  }

  private becomeReady(): void {
    this.readySince = performance.now();
    this.lastError = "the connection was closed";
    // A relay that takes the key and then refuses its subscription must not be dialled ever faster.
    setTimeout(() => {
      if (this.readySince !== null) this.failures = 0;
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
  publish(make: () => RelayEvent, options?: PublishOptions): Promise<void> {
    return this.send(() => ["EVENT", make()], options);
  }

  private waitingLike({ key }: PublishOptions): Outgoing | undefined {
    return key === undefined ? undefined : this.queue.find((waiting) => waiting.key === key);
  }

  private send(message: Outgoing["message"], { key, isUrgent }: PublishOptions = {}): Promise<void> {
    return new Promise((sent) => {
      const earlier = this.waitingLike({ key });
      earlier?.sent();
      if (earlier) Object.assign(earlier, { message, sent });
      else this.queue.splice(isUrgent ? 0 : this.queue.length, 0, { message, sent, key, isUrgent });
      if (!this.isDraining) void this.drain();
    });
  }

  private msUntilNextSend(): number {
    const paces = [...this.options.paces, ...(this.slowPace ? [this.slowPace] : [])];
    const times = paces.map(([count, ms]) => (this.sentAt.at(-count) ?? -Infinity) + ms);
    return this.readySince === null ? 0 : Math.max(this.pausedUntil, ...times) - performance.now();
  }

  private async drain(): Promise<void> {
    const { queue, sentAt, unanswered } = this;
    this.isDraining = true;
    while (queue.length > 0) {
      while (this.msUntilNextSend() > 0) await pause(Math.min(this.msUntilNextSend(), 1000));
      const next = queue.shift();
      if (next && this.readySince !== null) {
        const message = next.message();
        this.socket?.send(JSON.stringify(message));
        if (sentAt.push(performance.now()) > PACES.agent[0]) sentAt.shift();
        if (message[0] === "EVENT") unanswered.set((message[1] as RelayEvent).id, next);
        // Some relays answer no ephemeral event.
        if (unanswered.size > PACES.agent[0]) unanswered.delete(unanswered.keys().next().value);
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
