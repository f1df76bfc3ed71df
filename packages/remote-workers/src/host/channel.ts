import type { Frame } from "@superagent/worker";
import type { Event } from "nostr-tools/pure";
import { Envelope } from "../envelope.ts";
import type { RelayConnection } from "../nostr/connection.ts";
import type { Keyring, Records, TicketRecord } from "./records.ts";

export interface Heartbeat {
  nonce: string;
  frame?: Frame;
  isStopping: boolean;
}

/** Everything to and from one ticket's key, across its workers. */
export class TicketChannel {
  /** Whoever waits for, or attends to, a worker. */
  listener: ((heartbeat: Heartbeat) => void) | null = null;
  /** A start that has greeted and that no assignment has yet. */
  unclaimed: { nonce: string; at: number } | null = null;
  /** When its last worker went. A provider may go on seeing that one for a moment. */
  vacatedAt = 0;
  private sealed: Envelope | undefined;
  private newest = { nonce: "", seq: 0 };

  constructor(
    readonly record: TicketRecord,
    private readonly records: Records,
    private readonly keyring: Keyring,
    private readonly connection: RelayConnection,
  ) {}

  private get envelope(): Envelope {
    this.sealed ??= new Envelope(this.keyring.ownerKey, this.record.pubkey, this.record.pubkey);
    return this.sealed;
  }

  save(): void {
    this.records.save(this.record);
  }

  transmit(nonce: string, frame: Frame): Promise<void> {
    return this.connection.publish(() => this.envelope.control(nonce, frame), frame.type === "dismiss");
  }

  retire(nonce: string): void {
    if (!this.record.retired.includes(nonce)) this.record.retired.push(nonce);
    if (this.unclaimed?.nonce === nonce) this.unclaimed = null;
    this.vacatedAt = Date.now();
    this.save();
  }

  onEvent(event: Event): void {
    const { seq = 0, payload } = this.envelope.openTelemetry(event) ?? {};
    if (!payload) return;
    const { startNonce: nonce, frame } = payload;
    const isStopping = payload.lifecycle === "stopped";
    if (this.record.retired.includes(nonce) || this.record.nsec === null) {
      if (!isStopping) void this.transmit(nonce, { type: "dismiss", when: "now" });
      return;
    }
    // A replayed frame must not pass for a sign of life.
    if (nonce === this.newest.nonce && seq <= this.newest.seq) return;
    this.newest = { nonce, seq };
    if (nonce !== this.record.worker?.nonce) this.unclaimed = isStopping ? null : { nonce, at: Date.now() };
    this.listener?.({ nonce, frame, isStopping });
  }
}
