import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type Filter, matchFilters } from "nostr-tools/filter";
import { type Event, finalizeEvent, verifyEvent } from "nostr-tools/pure";
import { type WebSocket, WebSocketServer } from "ws";
import { newIdentity } from "../identity.ts";
import { until } from "../until.ts";

interface Connection {
  socket: WebSocket;
  challenge: string;
  auth?: Event;
  /** It sent something else before it had authenticated. */
  spokeBeforeAuth: boolean;
  filters: Map<string, Filter[]>;
}

/** A harness under test, with a relay of its own that has one channel. */
export class HarnessUnderTest {
  readonly identity = newIdentity();
  readonly channel = crypto.randomUUID();
  readonly nonce = "c0ffee00";
  readonly connections: Connection[] = [];
  readonly events: Event[] = [];
  url = "";
  private child: ChildProcess | undefined;
  private readonly relay = new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (socket) =>
    this.accept(socket),
  );
  private readonly listening = once(this.relay, "listening");

  constructor(
    private readonly command: string,
    private readonly env: Record<string, string>,
  ) {}

  private accept(socket: WebSocket): void {
    const connection: Connection = {
      socket,
      challenge: crypto.randomUUID(),
      spokeBeforeAuth: false,
      filters: new Map(),
    };
    const send = (...message: unknown[]) => socket.send(JSON.stringify(message));
    const { pubkey, ownerKey } = this.identity;
    const about = (kind: number, ...tags: string[][]) =>
      this.sign(ownerKey, { kind, tags: [["d", this.channel], ...tags] });
    this.connections.push(connection);
    send("AUTH", connection.challenge);
    socket
      .on("error", () => {})
      .on("message", (data) => {
        try {
          const [type, first, ...filters] = JSON.parse(String(data));
          connection.spokeBeforeAuth ||= type !== "AUTH" && !connection.auth;
          if (type === "REQ") {
            connection.filters.set(first, filters);
            for (const event of [about(39002, ["p", pubkey]), about(39000, ["name", "general"], ["t", "stream"])])
              if (matchFilters(filters, event)) send("EVENT", first, event);
            send("EOSE", first);
          } else if (type !== "CLOSE" && verifyEvent(first) && first.pubkey === pubkey) {
            if (type === "AUTH") connection.auth = first;
            else this.events.push(first);
            send("OK", first.id, true, "");
          }
        } catch {
          send("NOTICE", "invalid: that is no message");
        }
      });
  }

  sign(key: Uint8Array, event: Partial<Event> & { kind: number }): Event {
    return finalizeEvent({ content: "", tags: [], created_at: Math.floor(Date.now() / 1000), ...event }, key);
  }

  shutdownFrom(key: Uint8Array, more: Partial<Event> = {}): Event {
    return this.sign(key, {
      kind: 9,
      content: "!shutdown",
      tags: [
        ["h", this.channel],
        ["p", this.identity.pubkey],
      ],
      ...more,
    });
  }

  /** Sends it to whichever subscription takes chat in the channel, whatever else that asks for. */
  async post(event: Event): Promise<void> {
    const find = () =>
      [...(this.connections.at(-1)?.filters ?? [])].find(([, filters]) =>
        filters.some((filter) => filter.kinds?.includes(9) && filter["#h"]?.includes(this.channel)),
      );
    const [id] = await until("a subscription to its channel (R-3)", find);
    this.connections.at(-1)?.socket.send(JSON.stringify(["EVENT", id, event]));
  }

  async start(more: Record<string, string> = {}): Promise<void> {
    await this.listening;
    this.url = `ws://127.0.0.1:${(this.relay.address() as AddressInfo).port}`;
    const { nsec, tag } = this.identity;
    const buzz = {
      BUZZ_PRIVATE_KEY: nsec,
      BUZZ_RELAY_URL: this.url,
      BUZZ_AUTH_TAG: tag,
      BUZZ_MANAGED_AGENT_START_NONCE: this.nonce,
      BUZZ_ACP_RELAY_OBSERVER: "true",
    };
    this.child = spawn("sh", ["-c", `exec ${this.command}`], {
      env: { ...this.env, ...buzz, ...more },
      stdio: "ignore",
    });
  }

  get exit(): number | string | null {
    return this.child?.exitCode ?? this.child?.signalCode ?? null;
  }

  get presence(): string[] {
    return this.events.filter(({ kind }) => kind === 20001).map(({ content }) => content);
  }

  async online(times = 1): Promise<void> {
    await until("presence online", () => {
      if (this.exit !== null) throw new Error(`it ended (${this.exit}) before it was online`);
      return this.presence.filter((word) => word === "online").length >= times;
    });
  }

  signal(name: NodeJS.Signals): void {
    this.child?.kill(name);
  }

  close(): void {
    this.signal("SIGKILL");
    for (const { socket } of this.connections) socket.terminate();
    this.relay.close();
  }
}
