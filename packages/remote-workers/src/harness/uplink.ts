import { hostname } from "node:os";
import { backOff, type Logger } from "@superagent/engine";
import { Endpoint, LINK_VERSION } from "@superagent/worker";
import { Envelope, REMOTE_LINK, type Telemetry } from "../envelope.ts";
import { type FromRemote, pack, type Reply, type Request } from "../messages.ts";
import { type Connect, type Connection, connectToRelay, PACES } from "../nostr/connection.ts";
import { KINDS, type RelayEvent, sign, tagValue } from "../nostr/events.ts";
import { pause } from "../pause.ts";
import type { LaunchEnvironment } from "./launch-environment.ts";

const TICK_MS = 1000;
/** Until its router answers, it greets at every tick, for so many. */
const GREETING_TICKS = 60;
/** A busy router can take over a second to store a chunk, and a repeat would only add to its load. */
const CHUNK_RESEND_MS = 4000;

export interface UplinkListener {
  message(text: string, version: number): void;
  /** The router wants it to leave, and will take what it saves first. */
  dismissed(when: "now" | "idle"): void;
  /** Its owner has sent `!shutdown`. */
  shutdown(): void;
  /** No router will take anything more from it. */
  abandoned(reason: string): void;
}

/** A worker's life on the relay (L-5, L-8, L-9, L-15), and its end of the link. */
export class Uplink {
  hasRouter = false;
  private readonly envelope: Envelope;
  private readonly connection: Connection;
  private readonly endpoint: Endpoint;
  private readonly startedAt = Math.floor(Date.now() / 1000);
  private readonly timer: NodeJS.Timeout;
  private ticks = 0;
  /** When it last heard its router, or had nothing to wait for. */
  private answeredAt = performance.now();
  private sent = 0;
  private acknowledged = 0;
  private lastSend = Promise.resolve();
  private requests = 0;
  private pending: { id: number; reply?: Reply; wake: AbortController } | null = null;
  private isOffline = false;

  constructor(
    private readonly launch: LaunchEnvironment,
    private readonly listener: UplinkListener,
    private readonly logger: Logger,
    connect: Connect = connectToRelay,
  ) {
    const { key, pubkey, owner, relayUrl: url, authTag, isPaced } = launch;
    this.envelope = new Envelope(key, owner, pubkey);
    this.connection = connect({
      url,
      key,
      authTag,
      logger,
      paces: isPaced ? [PACES.connection, PACES.agent] : [],
      ready: () => {
        logger.info("relay.connected");
        void this.announce("listening", "online");
        this.endpoint.resend();
        this.pending?.wake.abort();
      },
      event: (event) => this.onEvent(event),
      refused: (reason, isAuth) => {
        logger.warn("relay.refused", { reason });
        if (isAuth && !isPaced && reason.startsWith("restricted:"))
          listener.abandoned("the router's relay no longer admits its key");
      },
    });
    this.endpoint = new Endpoint({
      ...REMOTE_LINK,
      transmit: (frame) => this.transmit(frame.type, { frame }),
      deliver: (_, text, version) => listener.message(text, version),
    });
    this.connection.subscribe("link", { kinds: [KINDS.frame], "#p": [pubkey] });
    this.connection.subscribe("channels", { kinds: [KINDS.members, KINDS.added], "#p": [pubkey] });
    this.timer = setInterval(() => this.tick(), TICK_MS);
  }

  get isIdle(): boolean {
    return this.endpoint.isIdle && !this.pending;
  }

  get isLinkIdle(): boolean {
    return this.endpoint.isIdle;
  }

  private tick(): void {
    if (++this.ticks % Math.ceil(this.launch.heartbeatMs / TICK_MS) === 0) void this.announce("listening", "online");
    else if (!this.hasRouter && this.ticks < GREETING_TICKS) void this.announce("listening");
    if (this.isIdle) this.answeredAt = performance.now();
    else if (performance.now() - this.answeredAt >= this.launch.orphanMs)
      this.listener.abandoned(`no router has answered for ${this.launch.orphanMs / 1000} s`);
  }

  /** While the relay is slow, an event takes the place of a waiting one with the same key. */
  private transmit(key: string, payload: Partial<Telemetry> & Record<string, unknown>): Promise<void> {
    const make = () =>
      this.envelope.telemetry({ ...payload, startNonce: this.launch.nonce, acknowledged: this.acknowledged });
    return this.connection.publish(make, { key });
  }

  private async announce(lifecycle: string, presence?: string): Promise<void> {
    const { key, pubkey, relayUrl } = this.launch;
    const about = { pubkey, relayUrl, lifecycle, error: null, linkVersion: LINK_VERSION, hostname: hostname() };
    const options = { key: "presence", isUrgent: presence === "offline" };
    await Promise.all([
      this.transmit("lifecycle", about),
      presence && this.connection.publish(() => sign(key, KINDS.presence, presence), options),
    ]);
  }

  private onEvent(event: RelayEvent): void {
    const { pubkey } = this.launch;
    const channel =
      event.kind === KINDS.members ? tagValue(event, "d") : event.kind === KINDS.added && tagValue(event, "h");
    if (channel) {
      const filter = { kinds: [KINDS.chat], "#h": [channel], "#p": [pubkey], since: this.startedAt };
      this.connection.subscribe(channel.slice(0, 64), filter);
    }
    if (this.isShutdown(event)) this.listener.shutdown();
    const control = this.envelope.openControl(event, this.launch.nonce);
    if (!control) return;
    if (!this.hasRouter) this.logger.info("router.heard");
    this.hasRouter = true;
    this.answeredAt = performance.now();
    const { frame, reply, requestId, data, isReplaced } = control;
    if (isReplaced) this.listener.abandoned("the router has replaced it, or its ticket has ended");
    else if (frame?.type === "dismiss") this.listener.dismissed(frame.when);
    else if (frame) this.endpoint.receive(frame);
    if (reply && this.pending && this.pending.id === requestId) {
      this.pending.reply = { ...reply, data };
      this.pending.wake.abort();
    }
  }

  /** L-9. */
  private isShutdown(event: RelayEvent): boolean {
    const { pubkey, owner } = this.launch;
    const mentionsMe = event.tags.some(([name, value]) => name === "p" && value === pubkey);
    const isCommand = event.kind === KINDS.chat && event.content.trim() === "!shutdown";
    return isCommand && mentionsMe && event.pubkey === owner && event.created_at >= this.startedAt;
  }

  /** Resolves once the router has it. */
  async send(message: FromRemote): Promise<void> {
    const seq = ++this.sent;
    this.lastSend = this.endpoint.send(seq, pack(message));
    await this.lastSend;
    if (!this.isOffline) this.acknowledged = seq;
  }

  /** Resolves once the router has all that was sent so far. */
  drained(): Promise<void> {
    return this.lastSend;
  }

  /** Repeats the request until it is answered, through any outage. One is made at a time. */
  async request(request: Request, data?: Buffer): Promise<Reply> {
    const pending: NonNullable<Uplink["pending"]> = { id: ++this.requests, wake: new AbortController() };
    this.pending = pending;
    for (let tries = 1; !pending.reply; tries++) {
      if (this.isOffline) throw new Error("the worker is leaving");
      pending.wake = new AbortController();
      await this.transmit("request", { requestId: pending.id, request, data });
      await pause(backOff(tries, data ? CHUNK_RESEND_MS : 1000, 10_000), pending.wake.signal);
    }
    this.pending = null;
    return pending.reply;
  }

  /** Takes at most four seconds. */
  async goOffline(): Promise<void> {
    this.isOffline = true;
    clearInterval(this.timer);
    this.endpoint.close();
    this.pending?.wake.abort();
    const announced = new AbortController();
    void this.announce("stopped", "offline").then(() => announced.abort());
    await pause(2000, announced.signal);
    await this.connection.close();
  }
}
