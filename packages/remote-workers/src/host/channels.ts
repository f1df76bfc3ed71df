import { rmSync } from "node:fs";
import { Envelope } from "../envelope.ts";
import type { RelayEvent } from "../nostr/events.ts";
import { type ChannelDeps, TicketChannel, turnAway } from "./channel.ts";
import { type CheckpointDeps, CheckpointStore } from "./checkpoint-store.ts";
import { type TicketRecord, UnreadableFileError } from "./records.ts";

/** Every ticket's channel, by ticket and by key. */
export class Channels {
  private readonly byTicket = new Map<string, TicketChannel>();
  private readonly byKey = new Map<string, TicketChannel>();
  /** The keys of workers whose records have been lost. */
  private readonly orphans = new Set<string>();

  constructor(private readonly deps: Omit<ChannelDeps, "byKey"> & CheckpointDeps) {}

  /** Reads all records. With `revokeOrphans`, a worker that has none is turned away, since nothing else could stop it. */
  load(revokeOrphans: boolean): void {
    const { records, keyring } = this.deps;
    let areAllRead = true;
    for (const ticket of records.tickets()) {
      try {
        this.find(ticket);
      } catch (error) {
        if (!(error instanceof UnreadableFileError)) throw error;
        areAllRead = false;
      }
    }
    if (!revokeOrphans || !areAllRead) return;
    for (const pubkey of keyring.admittedKeys().filter((key) => !this.byKey.has(key))) {
      this.orphans.add(pubkey);
      keyring.revoke(pubkey);
    }
  }

  private add(record: TicketRecord): TicketChannel {
    const checkpoints = new CheckpointStore(record.ticket, this.deps);
    const channel = new TicketChannel(record, checkpoints, { ...this.deps, byKey: this.byKey });
    this.byTicket.set(record.ticket, channel);
    return channel;
  }

  /** Throws while the ticket's record cannot be read. It is read again each time, so that mending it needs no restart. */
  find(ticket: string): TicketChannel | null {
    const known = this.byTicket.get(ticket);
    if (known) return known;
    const record = this.deps.records.record(ticket);
    return record && this.add(record);
  }

  findOrCreate(ticket: string): TicketChannel {
    return this.find(ticket) ?? this.add(this.deps.records.create(ticket));
  }

  /** Removes all that is stored of its ticket. */
  remove({ record, keys }: TicketChannel): void {
    rmSync(this.deps.records.folder(record.ticket), { recursive: true, force: true });
    this.byTicket.delete(record.ticket);
    for (const pubkey of keys) this.byKey.delete(pubkey);
  }

  onEvent(event: RelayEvent): void {
    const { keyring, connection } = this.deps;
    this.byKey.get(event.pubkey)?.onEvent(event);
    if (!this.orphans.has(event.pubkey)) return;
    const envelope = new Envelope(keyring.ownerKey, event.pubkey, event.pubkey);
    turnAway(connection, envelope, envelope.openTelemetry(event));
  }
}
