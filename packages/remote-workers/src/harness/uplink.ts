import { Endpoint } from "@superagent/worker";
import type { Event } from "nostr-tools/pure";
import { Envelope, REMOTE_LINK } from "../envelope.ts";
import { type FromRemote, pack } from "../messages.ts";
import { PACES, RelayConnection } from "../nostr/connection.ts";
import { KINDS, sign, tagValue } from "../nostr/events.ts";
import type { LaunchEnvironment } from "./launch-environment.ts";

const PRESENCE_MS = 30_000;
/** Until its router answers, it greets this often, for a while. */
const GREETING = { everyMs: 1000, times: 60 };

export interface UplinkListener {
  message(text: string): void;
  dismissed(when: "now" | "idle"): void;
}

/** A worker's life on the relay (L-5, L-8, L-9, L-15), and its end of the link. */
export class Uplink {
  hasRouter = false;
  private readonly envelope: Envelope;
  private readonly connection: RelayConnection;
  private readonly endpoint: Endpoint;
  private readonly startedAt = Math.floor(Date.now() / 1000);
  private readonly timer: NodeJS.Timeout;
  private sent = 0;

  constructor(
    private readonly launched: LaunchEnvironment,
    private readonly listener: UplinkListener,
  ) {
    const { key, pubkey, owner, relayUrl: url, authTag, nonce: startNonce, isPaced } = launched;
    this.envelope = new Envelope(key, owner, pubkey);
    this.connection = new RelayConnection({
      url,
      key,
      authTag,
      paces: isPaced ? [PACES.connection, PACES.agent] : [],
      ready: () => {
        void this.announce("listening", "online");
        this.endpoint.resend();
      },
      event: (event) => this.onEvent(event),
      // The built-in relay turns away the key of a ticket that has ended.
      refused: (reason, isAuth) => isAuth && !isPaced && reason.startsWith("restricted:") && listener.dismissed("now"),
    });
    this.endpoint = new Endpoint({
      ...REMOTE_LINK,
      transmit: (frame) => this.connection.publish(() => this.envelope.telemetry({ startNonce, frame })),
      deliver: (_, text) => listener.message(text),
    });
    this.connection.subscribe("link", { kinds: [KINDS.frame], "#p": [pubkey] });
    this.connection.subscribe("channels", { kinds: [KINDS.members, KINDS.added], "#p": [pubkey] });
    let ticks = 0;
    this.timer = setInterval(() => {
      if (++ticks % (PRESENCE_MS / GREETING.everyMs) === 0) void this.announce("listening", "online");
      else if (!this.hasRouter && ticks < GREETING.times) void this.announce("listening");
    }, GREETING.everyMs);
  }

  get isIdle(): boolean {
    return this.endpoint.isIdle;
  }

  private async announce(lifecycle: string, presence?: string): Promise<void> {
    const { key, pubkey, relayUrl, nonce: startNonce } = this.launched;
    const frame = this.connection.publish(() =>
      this.envelope.telemetry({ pubkey, relayUrl, startNonce, lifecycle, error: null }),
    );
    await Promise.all([
      frame,
      presence && this.connection.publish(() => sign(key, KINDS.presence, presence), presence === "offline"),
    ]);
  }

  private onEvent(event: Event): void {
    const { pubkey, owner, nonce } = this.launched;
    const channel =
      event.kind === KINDS.members ? tagValue(event, "d") : event.kind === KINDS.added && tagValue(event, "h");
    if (channel)
      this.connection.subscribe(channel.slice(0, 64), {
        kinds: [KINDS.chat],
        "#h": [channel],
        "#p": [pubkey],
        since: this.startedAt,
      });
    const mentionsMe = event.tags.some(([name, value]) => name === "p" && value === pubkey);
    if (
      event.kind === KINDS.chat &&
      event.pubkey === owner &&
      mentionsMe &&
      event.created_at >= this.startedAt &&
      event.content.trim() === "!shutdown"
    ) {
      this.listener.dismissed("now");
    }
    const frame = this.envelope.openControl(event, nonce);
    this.hasRouter ||= frame !== null;
    if (frame?.type === "dismiss") this.listener.dismissed(frame.when);
    else if (frame) this.endpoint.receive(frame);
  }

  /** Resolves once the router has it. */
  send(message: FromRemote): Promise<void> {
    return this.endpoint.send(++this.sent, pack(message));
  }

  /** Takes at most four seconds. */
  async goOffline(): Promise<void> {
    clearInterval(this.timer);
    this.endpoint.close();
    await Promise.race([
      this.announce("stopped", "offline"),
      new Promise((resolve) => setTimeout(resolve, 2000).unref()),
    ]);
    await this.connection.close();
  }
}
