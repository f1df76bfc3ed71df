import { appendFileSync } from "node:fs";
import { type Departure, type WorkerCommand, type WorkerDelay, workerEventSchema } from "@superagent/engine";
import { type AgentFor, Endpoint, setupFor, type WorkerSetup } from "@superagent/worker";
import { REMOTE_LINK, type Telemetry } from "../envelope.ts";
import { type EncodedBundle, fromRemoteSchema, mayFetch, pack, unpack } from "../messages.ts";
import { isStopping, type TicketChannel } from "./channel.ts";
import type { DeployResult } from "./deployer.ts";
import { decideOnSilence, type LivenessTimeouts } from "./liveness.ts";
import type { WorkerRecord } from "./records.ts";

const CHECK_MS = 1000;
const REPEAT_DISMISSAL_MS = 3000;
/** A worker that has lost its connection dials again within three seconds. */
const RECONNECT_MS = 10_000;
const ENDED_SILENTLY = "It ended without a word: it ran out of memory, or its Pod or node was lost.";

export interface HandleDeps extends LivenessTimeouts {
  setup: WorkerSetup;
  agentFor?: AgentFor;
  transcriptFile: string;
  deploy(): Promise<DeployResult>;
  cloneToken(): Promise<string | null>;
  /** Since when the relay has worked; null while it does not. */
  relaySince(): number | null;
  /** Only the built-in relay knows. */
  isDisconnected(): boolean;
  receive(seq: number, event: unknown): void;
  onDelay(delay: WorkerDelay | null): void;
}

/** The router's connection to one start of a remote worker. */
export class RemoteWorkerHandle {
  readonly departure: Promise<Departure>;
  readonly endpoint: Endpoint;
  dismissal: "now" | "idle" | null = null;
  private resolveDeparture: (departure: Departure) => void = () => {};
  private heardAt = performance.now();
  private connectedAt = performance.now();
  private settledAt = performance.now();
  private dismissedAt = -Infinity;
  private hasStopped = false;
  /** A later start of the ticket has greeted, so nothing more from this one counts. */
  private isReplaced = false;
  private probes = { count: 0, endedAt: 0 };
  private isProbing = false;

  constructor(
    private readonly channel: TicketChannel,
    private readonly worker: WorkerRecord,
    private readonly deps: HandleDeps,
    signal: AbortSignal,
  ) {
    this.endpoint = new Endpoint({
      ...REMOTE_LINK,
      received: worker.received,
      transmit: (frame) => channel.transmit(worker.nonce, { frame }),
      deliver: (seq, text) => this.deliver(seq, text),
    });
    const listener = (telemetry: Telemetry) => this.onTelemetry(telemetry);
    channel.listener = listener;
    const timer = setInterval(() => this.checkLiveness(), CHECK_MS);
    const done = new AbortController();
    this.departure = new Promise<Departure>((resolve, reject) => {
      this.resolveDeparture = resolve;
      if (signal.aborted) reject(signal.reason);
      signal.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
    })
      .then((departure) => {
        worker.departure ??= this.explain(departure);
        channel.retire(worker.nonce);
        return worker.departure;
      })
      .finally(() => {
        clearInterval(timer);
        done.abort();
        this.endpoint.close();
        if (channel.listener === listener) channel.listener = null;
      });
    if (worker.departure) this.resolveDeparture(worker.departure);
    // This tells the worker that its greeting has been heard.
    else void channel.transmit(worker.nonce, { frame: { type: "want", seq: 0, next: 0 } });
  }

  /** Since when it has had no run; null while it has one, and before its first. */
  get idleSince(): number | null {
    return this.worker.running || this.worker.received === 0 ? null : this.settledAt;
  }

  async send(seq: number, command: WorkerCommand): Promise<void> {
    const { worker, channel, deps } = this;
    // A gate's task is waited for as a run is.
    const isRun = "checkout" in command;
    const setup = setupFor(seq, command, deps.setup, deps.agentFor);
    const first = seq === 1 && { checkpoint: channel.checkpoints.offer() };
    const text = pack({ command, setup, ...first, cloneToken: mayFetch(command) ? await deps.cloneToken() : null });
    if (isRun && seq > worker.runCommand) {
      worker.runCommand = seq;
      worker.isWaking = !first && !worker.running;
      worker.running = true;
      channel.record.mirror = command.checkout.mirror;
      channel.save();
    }
    await this.endpoint.send(seq, text);
    if (worker.isWaking && !worker.departure && channel.listener) {
      worker.isWaking = false;
      channel.save();
    }
  }

  /** It is repeated until the worker has gone, and by the next router if this one ends first. */
  async dismiss(when: "now" | "idle"): Promise<void> {
    this.startDismissal(when);
    await this.departure;
  }

  private startDismissal(when: "now" | "idle"): void {
    if (this.dismissal === when || this.dismissal === "now") return;
    this.dismissal = when;
    this.dismissedAt = -Infinity;
    this.checkLiveness();
  }

  /** A worker that never got its run did not crash in it. For one that did, the reason says what is kept. */
  private explain(departure: Departure): Departure {
    if (departure.kind !== "crashed") return departure;
    if (this.worker.isWaking) return { kind: "left" };
    return { kind: "crashed", error: `${departure.error} ${this.channel.checkpoints.describe()}` };
  }

  private onTelemetry(telemetry: Telemetry): void {
    const { startNonce, frame, request, requestId, data, acknowledged = 0 } = telemetry;
    const { worker, channel } = this;
    if (this.isReplaced) return;
    if (startNonce !== worker.nonce) {
      if (isStopping(telemetry)) return;
      if (acknowledged === 0) {
        this.isReplaced = true;
        // A probe that is under way may yet say how the worker ended.
        if (!this.isProbing) this.resolveDeparture({ kind: "crashed", error: ENDED_SILENTLY });
        return;
      }
      // It has worked for a router already, so the record is from a backup that is older than this start.
      channel.retire(worker.nonce);
      channel.unclaimed = null;
      worker.nonce = startNonce;
      this.startDismissal("now");
    }
    if (this.probes.count > 0) this.deps.onDelay(null);
    this.probes.count = 0;
    this.heardAt = performance.now();
    this.hasStopped = isStopping(telemetry);
    // After a restore from a backup, the two ends disagree on what was said. The worker saves, and a new one goes on.
    if (acknowledged > worker.received) this.startDismissal("now");
    if (this.hasStopped && this.dismissal) this.resolveDeparture({ kind: "left" });
    if (frame) this.endpoint.receive(frame);
    if (request) {
      const isWanted = () => !this.isReplaced && !worker.departure;
      void channel.checkpoints
        .serve(request, data, isWanted)
        .then(({ data: replyData, ...reply }) =>
          isWanted() ? channel.transmit(startNonce, { requestId, reply, data: replyData }) : undefined,
        );
    }
  }

  private deliver(seq: number, text: string): void {
    const { worker, channel, deps } = this;
    // The engine refuses an unreadable event, and counts it as a crash.
    const message = fromRemoteSchema.safeParse(unpack(text)).data ?? { event: undefined };
    if ("departure" in message) {
      worker.departure = this.explain(message.departure);
      this.resolveDeparture(worker.departure);
    } else if ("checkpoint" in message) channel.checkpoints.saveFirstFormat(message);
    else if ("transcript" in message)
      appendFileSync(deps.transcriptFile, message.transcript.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    else this.forwardEvent(seq, message);
    worker.received = seq;
    channel.save();
  }

  private forwardEvent(seq: number, message: { event: unknown; parcel?: EncodedBundle }): void {
    const { data: event } = workerEventSchema.safeParse(message.event);
    const work = event?.type === "settled" && event.outcome.kind === "report" && event.outcome.work;
    if (work) Object.assign(work, this.channel.checkpoints.locate(work, message.parcel));
    this.deps.receive(seq, event ?? message.event);
    if (event?.type !== "settled" && event?.type !== "verified" && event?.type !== "reviewed") return;
    this.worker.running = false;
    this.worker.isWaking = false;
    this.settledAt = performance.now();
  }

  private checkLiveness(): void {
    const { deps, worker, channel, dismissal } = this;
    const now = performance.now();
    const relaySince = deps.relaySince();
    if (relaySince === null || !deps.isDisconnected()) this.connectedAt = now;
    if (relaySince === null || worker.departure) return;
    if (dismissal && now - this.dismissedAt >= REPEAT_DISMISSAL_MS) {
      this.dismissedAt = now;
      void channel.transmit(worker.nonce, { frame: { type: "dismiss", when: dismissal } });
    }
    if (this.isProbing) return;
    const silence = {
      silentMs: now - Math.max(this.heardAt, relaySince),
      isOffline: this.hasStopped || now - this.connectedAt >= RECONNECT_MS,
      hasRun: worker.running,
      isDismissed: dismissal !== null,
      probes: this.probes.count,
      sinceProbeMs: now - this.probes.endedAt,
    };
    const action = decideOnSilence(silence, deps);
    if (action === "standby") channel.addStandby();
    if (action === "probe" || action === "standby") void this.probe();
    if (action !== "left" && action !== "lost") return;
    channel.record.mayStillRun = !this.hasStopped;
    const error = "It was cut off from the router for so long that it has stopped by itself.";
    this.resolveDeparture(action === "left" ? { kind: "left" } : { kind: "crashed", error });
  }

  private async probe(): Promise<void> {
    const { heardAt, deps } = this;
    const isOwnKey = this.channel.record.standby === null;
    this.isProbing = true;
    const { error, details } = await deps.deploy();
    this.isProbing = false;
    // The provider makes a new instance, or tries to, only once the key has none that runs.
    const { replaced, wasAbsent, delay = "starting" } = details;
    const hasEnded = isOwnKey && (replaced !== undefined || wasAbsent || delay !== "starting");
    if (hasEnded || this.isReplaced) {
      const reason = isOwnKey && replaced ? ` The provider reports: ${replaced}.` : "";
      const why = isOwnKey ? ENDED_SILENTLY + reason : "It could not be reached for a long time, and was replaced.";
      this.resolveDeparture(this.dismissal ? { kind: "left" } : { kind: "crashed", error: why });
    } else if (this.heardAt === heardAt && !this.worker.departure) {
      this.probes = { count: this.probes.count + 1, endedAt: performance.now() };
      // After the first, a replacement may still be about to greet.
      if (this.probes.count === 1 && !error) return;
      const reason = error
        ? `The worker is silent, and its provider cannot say why. ${error}`
        : "The worker is silent, though its provider says that it runs. Check that it can reach RELAY_URL.";
      deps.onDelay({ reason, isFault: true });
    }
  }
}
