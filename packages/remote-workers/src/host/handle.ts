import { appendFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Departure,
  messageOf,
  type WorkerCommand,
  type WorkerHandle,
  workerEventSchema,
} from "@superagent/engine";
import { Endpoint, type WorkerSetup } from "@superagent/worker";
import { REMOTE_LINK } from "../envelope.ts";
import { type EncodedBundle, fromRemoteSchema, pack, unpack, writeBundle } from "../messages.ts";
import type { Heartbeat, TicketChannel } from "./channel.ts";
import { decideOnSilence, type LivenessTimeouts } from "./liveness.ts";
import type { Records, TicketRecord } from "./records.ts";

const CHECK_MS = 1000;
/** A worker that has lost its connection dials again within three seconds. */
const RECONNECT_MS = 10_000;
export const NO_GREETING =
  "The worker was deployed twice, and did not greet the router. Check that it can reach RELAY_URL, and that the image starts superagent-worker.";

export interface HandleDeps extends LivenessTimeouts {
  records: Records;
  setup: WorkerSetup;
  transcriptFile: string;
  deploy(signal: AbortSignal): Promise<void>;
  cloneToken(): Promise<string | null>;
  /** Since when the relay has worked; null while it does not. */
  relaySince(): number | null;
  /** Only the built-in relay knows. */
  isDisconnected(): boolean;
}

/** The router's hold on one start of a remote worker. */
export class RemoteWorkerHandle implements Omit<WorkerHandle, "adopted" | "place"> {
  readonly departure: Promise<Departure>;
  private depart: (departure: Departure) => void = () => {};
  private readonly endpoint: Endpoint;
  private readonly life = new AbortController();
  private dismissal: "now" | "idle" | null = null;
  private heardAt = Date.now();
  private connectedAt = Date.now();
  private hasStopped = false;
  private deploys = 0;
  private isDeploying = false;

  constructor(
    private readonly channel: TicketChannel,
    private readonly worker: NonNullable<TicketRecord["worker"]>,
    private readonly deps: HandleDeps,
    private readonly receive: (seq: number, event: unknown) => void,
    signal: AbortSignal,
  ) {
    this.endpoint = new Endpoint({
      ...REMOTE_LINK,
      received: worker.received,
      transmit: (frame) => channel.transmit(worker.nonce, frame),
      deliver: (seq, text) => this.deliver(seq, text),
    });
    const listener = (heartbeat: Heartbeat) => this.onHeartbeat(heartbeat);
    channel.listener = listener;
    const timer = setInterval(() => this.checkLiveness(), CHECK_MS);
    const release = () => this.life.abort(signal.reason);
    signal.addEventListener("abort", release);
    this.departure = new Promise<Departure>((resolve, reject) => {
      this.depart = resolve;
      this.life.signal.addEventListener("abort", () => reject(signal.reason));
    })
      .then((departure) => {
        worker.departure = departure;
        channel.retire(worker.nonce);
        return departure;
      })
      .finally(() => {
        clearInterval(timer);
        signal.removeEventListener("abort", release);
        this.life.abort();
        this.endpoint.close();
        if (channel.listener === listener) channel.listener = null;
      });
    if (signal.aborted) release();
    else if (worker.departure) this.depart(worker.departure);
    // It tells the worker that its greeting has been heard.
    else void channel.transmit(worker.nonce, { type: "want", seq: 0, next: 0 });
  }

  async send(seq: number, command: WorkerCommand): Promise<void> {
    const { records, setup, cloneToken } = this.deps;
    const first = seq === 1 && { setup, checkpoint: records.checkpoint(this.channel.record.ticket) };
    const text = pack({ command, ...first, cloneToken: command.type === "run" ? await cloneToken() : null });
    if (command.type === "run") this.worker.running = true;
    this.channel.save();
    await this.endpoint.send(seq, text);
  }

  async dismiss(when: "now" | "idle"): Promise<void> {
    this.dismissal = when;
    this.checkLiveness();
    // It is repeated until the worker has gone, and by the next router if this one ends first.
    await this.departure;
  }

  private onHeartbeat({ nonce, frame, isStopping }: Heartbeat): void {
    if (nonce !== this.worker.nonce) {
      if (!isStopping)
        this.depart({
          kind: "crashed",
          error: "It ended without a word: it ran out of memory, or its Pod or node was lost.",
        });
      return;
    }
    [this.heardAt, this.deploys, this.hasStopped] = [Date.now(), 0, isStopping];
    if (isStopping && this.dismissal) this.depart({ kind: "left" });
    else if (frame) this.endpoint.receive(frame);
  }

  private deliver(seq: number, text: string): void {
    const { worker, channel, deps } = this;
    const message = unpack(fromRemoteSchema, text) ?? { event: "unreadable" };
    if ("departure" in message) this.depart(message.departure);
    else if ("checkpoint" in message) deps.records.saveCheckpoint(channel.record.ticket, message.checkpoint);
    else if ("transcript" in message)
      appendFileSync(deps.transcriptFile, message.transcript.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    else this.forwardEvent(seq, message);
    if ("departure" in message) worker.departure = message.departure;
    worker.received = seq;
    channel.save();
  }

  private forwardEvent(seq: number, { event: raw, parcel }: { event: unknown; parcel?: EncodedBundle }): void {
    const { data: event } = workerEventSchema.safeParse(raw);
    const work = event?.type === "settled" && event.outcome.kind === "report" && event.outcome.work;
    // Paths on the router's machine are the router's to choose.
    const file = join(this.deps.records.folder(this.channel.record.ticket), `${this.worker.assignment}-${seq}.bundle`);
    if (work) Object.assign(work, parcel ? writeBundle(file, parcel) : { bundle: null, lfs: undefined });
    this.receive(seq, event ?? null);
    if (event?.type === "settled") this.worker.running = false;
  }

  private checkLiveness(): void {
    const { deps, worker, dismissal } = this;
    const [now, since] = [Date.now(), deps.relaySince()];
    if (since === null || !deps.isDisconnected()) this.connectedAt = now;
    if (since === null || this.isDeploying || this.life.signal.aborted) return;
    if (dismissal) void this.channel.transmit(worker.nonce, { type: "dismiss", when: dismissal });
    const silentMs = now - Math.max(this.heardAt, since);
    const isOffline = this.hasStopped || now - this.connectedAt >= RECONNECT_MS;
    const verdict = decideOnSilence(
      { silentMs, isOffline, needsRun: worker.running, isDismissed: dismissal !== null, deploys: this.deploys },
      deps,
    );
    if (verdict === "left") this.depart({ kind: "left" });
    else if (verdict === "failed") this.depart({ kind: "failed", error: NO_GREETING });
    else if (verdict === "deploy") void this.deployAgain();
  }

  private async deployAgain(): Promise<void> {
    this.isDeploying = true;
    const before = this.heardAt;
    // The cluster may be what is down, so a failure here counts as a deploy with no greeting and proves nothing more.
    const failure = await this.deps.deploy(this.life.signal).then(() => null, messageOf);
    this.isDeploying = false;
    if (this.heardAt !== before) return;
    this.heardAt = Date.now();
    if (++this.deploys === 2 && failure) this.depart({ kind: "failed", error: failure });
  }
}
