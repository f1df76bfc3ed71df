import { type Control, Envelope, type Telemetry } from "../envelope.ts";
import type { Connection } from "../nostr/connection.ts";
import type { RelayEvent } from "../nostr/events.ts";
import type { CheckpointStore } from "./checkpoint-store.ts";
import { type Keyring, newWorkerKey, type WorkerKey } from "./keyring.ts";
import type { Records, TicketRecord } from "./records.ts";

export interface ChannelDeps {
  records: Records;
  keyring: Keyring;
  connection: Connection;
  /** The channel for each worker's key. A channel adds its own keys. */
  byKey: Map<string, TicketChannel>;
}

export const isStopping = ({ lifecycle }: Telemetry): boolean => lifecycle === "stopped";

/** Tells a worker whose messages no longer count to leave at once. */
export function turnAway(connection: Connection, envelope: Envelope, telemetry: Telemetry | null): void {
  if (!telemetry || isStopping(telemetry)) return;
  const control = { frame: { type: "dismiss", when: "now" }, isReplaced: true } as const;
  void connection.publish(() => envelope.control(telemetry.startNonce, control), { key: telemetry.startNonce });
}

/** Everything to and from one ticket's keys, across its workers. */
export class TicketChannel {
  /** The launch that waits for a worker, or the handle of the one that is there. */
  listener: ((telemetry: Telemetry) => void) | null = null;
  /** The latest greeting of a start that no assignment has yet. */
  unclaimed: (Telemetry & { at: number }) | null = null;
  /** When its last worker went. A provider may go on seeing that one for a moment. */
  vacatedAt: number;
  private readonly envelopes = new Map<string, Envelope>();
  private newest = { nonce: "", seq: 0 };

  constructor(
    readonly record: TicketRecord,
    readonly checkpoints: CheckpointStore,
    private readonly deps: ChannelDeps,
  ) {
    this.vacatedAt = record.worker?.departure ? performance.now() : -Infinity;
    for (const pubkey of this.keys) deps.byKey.set(pubkey, this);
  }

  get keys(): string[] {
    const { pubkey, standby, formerKeys } = this.record;
    return [pubkey, ...(standby ? [standby.pubkey] : []), ...formerKeys];
  }

  /** The key that the next deploy starts. */
  get deployKey(): WorkerKey {
    const { standby, pubkey, nsec } = this.record;
    return standby ?? { pubkey, nsec: nsec ?? "" };
  }

  private envelope(pubkey: string): Envelope {
    const envelope = this.envelopes.get(pubkey) ?? new Envelope(this.deps.keyring.ownerKey, pubkey, pubkey);
    this.envelopes.set(pubkey, envelope);
    return envelope;
  }

  save(): void {
    this.deps.records.save(this.record);
  }

  /** While the relay is slow, a message takes the place of a waiting one of its kind. */
  transmit(nonce: string, control: Control): Promise<void> {
    const kind = control.frame?.type ?? "reply";
    const envelope = this.envelope(this.record.pubkey);
    const options = { key: `${nonce} ${kind}`, isUrgent: kind === "dismiss" };
    return this.deps.connection.publish(() => envelope.control(nonce, control), options);
  }

  /** From now on, that start's messages are refused. */
  retire(nonce: string): void {
    if (!this.record.retired.includes(nonce)) this.record.retired.push(nonce);
    if (this.unclaimed?.startNonce === nonce) this.unclaimed = null;
    this.vacatedAt = performance.now();
    this.save();
  }

  /** A provider starts nothing while a key's instance runs, so only another key can replace one that is cut off. */
  addStandby(): void {
    if (this.record.standby) return;
    this.record.standby = newWorkerKey();
    this.deps.byKey.set(this.record.standby.pubkey, this);
    this.save();
  }

  /** Keeps the key whose worker has spoken, and gives up the other. */
  private settleKeys(speaker: string): void {
    const { record } = this;
    if (!record.standby) return;
    const loser = speaker === record.pubkey ? record.standby.pubkey : record.pubkey;
    if (speaker !== record.pubkey) Object.assign(record, record.standby, { agentId: null });
    record.formerKeys.push(loser);
    record.standby = null;
    this.save();
    this.deps.keyring.revoke(loser);
  }

  /** The ticket has ended, so none of its keys is started or heard again. */
  revokeKeys(): void {
    for (const pubkey of this.keys) this.deps.keyring.revoke(pubkey);
    this.settleKeys(this.record.pubkey);
    this.record.nsec = null;
    this.save();
  }

  onEvent(event: RelayEvent): void {
    const { record } = this;
    const envelope = this.envelope(event.pubkey);
    const telemetry = envelope.openTelemetry(event);
    if (!telemetry) return;
    const { startNonce: nonce, seq } = telemetry;
    if (record.nsec === null || record.retired.includes(nonce) || record.formerKeys.includes(event.pubkey)) {
      turnAway(this.deps.connection, envelope, telemetry);
      if (event.pubkey === record.pubkey) this.vacatedAt = performance.now();
      return;
    }
    // A replayed event must not pass for a sign of life.
    if (nonce === this.newest.nonce && seq <= this.newest.seq) return;
    this.newest = { nonce, seq };
    if (!isStopping(telemetry)) this.settleKeys(event.pubkey);
    else if (event.pubkey !== record.pubkey) return;
    if (nonce !== record.worker?.nonce && telemetry.lifecycle)
      this.unclaimed = isStopping(telemetry) ? null : { ...telemetry, at: performance.now() };
    this.listener?.(telemetry);
  }
}
