import { type Logger, messageOf, type TranscriptEntry, type Usage, type WorkerEvent } from "@superagent/engine";
import pLimit from "p-limit";
import type { Checkpoints } from "./checkpoints.ts";
import type { Uplink } from "./uplink.ts";

/** Uncommitted files and the conversation are saved this often. A commit is saved as soon as it is seen. */
const CHECKPOINT_MS = 60_000;
const ENTRIES_PER_MESSAGE = 500;

type Settled = Extract<WorkerEvent, { type: "settled" }>;

function addUsage(a: Usage, b: Usage): Usage {
  return { cost: a.cost === null ? b.cost : a.cost + (b.cost ?? 0), tokens: a.tokens + b.tokens };
}

/** All that a worker sends, in an order that keeps one promise: whatever the router has heard of, it can restore. */
export class Outbox {
  checkpoints: Checkpoints | undefined;
  /** Transfers, and the messages that must follow them. */
  readonly inOrder = pLimit(1);
  private entries: TranscriptEntry[] = [];
  /** Spending and time add up while the router is away, so that no long queue stands before the result. */
  private usage: Usage | null = null;
  private elapsedMs = 0;
  private saved = { refs: "", at: performance.now() };

  constructor(
    private readonly uplink: Uplink,
    private readonly logger: Logger,
  ) {}

  get isIdle(): boolean {
    return this.uplink.isIdle && this.inOrder.activeCount + this.inOrder.pendingCount === 0;
  }

  transcript(entry: TranscriptEntry): void {
    this.entries.push(entry);
  }

  emit(event: WorkerEvent): void {
    switch (event.type) {
      case "settled":
        void this.inOrder(() => this.settle(event));
        return;
      case "progress":
        this.usage = this.usage ? addUsage(this.usage, event.usage) : event.usage;
        break;
      case "elapsed":
        this.elapsedMs += event.ms;
        break;
      case "verified":
      case "reviewed":
        this.flush();
        void this.uplink.send({ event });
        break;
      default:
        void this.uplink.send({ event });
    }
    if (this.uplink.isLinkIdle) this.flushProgress();
  }

  private flushProgress(): void {
    if (this.usage) void this.uplink.send({ event: { type: "progress", usage: this.usage } });
    if (this.elapsedMs > 0) void this.uplink.send({ event: { type: "elapsed", ms: this.elapsedMs } });
    this.usage = null;
    this.elapsedMs = 0;
  }

  /** Sends the spending and the transcript that have gathered. */
  flush(): void {
    this.flushProgress();
    while (this.entries.length > 0) void this.uplink.send({ transcript: this.entries.splice(0, ENTRIES_PER_MESSAGE) });
  }

  private note(text: string): void {
    this.transcript({ at: Date.now(), role: "note", text });
  }

  /** Returns why it failed, or null. */
  private async save(): Promise<string | null> {
    try {
      const omitted = (await this.checkpoints?.save()) ?? [];
      if (omitted.length > 0)
        this.note(`Left out of the checkpoint, and lost if this worker goes: ${omitted.join("; ")}.`);
      return null;
    } catch (error) {
      this.logger.warn("checkpoint.failed", { error: messageOf(error) });
      this.note(`No checkpoint was taken, so a replacement would start from the last: ${messageOf(error)}`);
      return messageOf(error);
    }
  }

  /** Call it often during a run. */
  saveIfDue(): void {
    if (this.inOrder.activeCount > 0) return;
    void this.inOrder(async () => {
      const refs = (await this.checkpoints?.refsFingerprint()) ?? "";
      if (refs === this.saved.refs && performance.now() - this.saved.at < CHECKPOINT_MS) return;
      this.saved = { refs, at: performance.now() };
      await this.save();
    });
  }

  private async settle(event: Settled): Promise<void> {
    const failure = await this.save();
    let { outcome } = event;
    try {
      if (outcome.kind === "report" && outcome.work?.bundle) {
        if (failure) throw new Error(failure);
        outcome = { ...outcome, work: await this.checkpoints?.handOver(outcome.work) };
      }
    } catch (error) {
      outcome = { kind: "error", error: `Its commits could not be sent to the router: ${messageOf(error)}.` };
    }
    this.flush();
    this.logger.info("run.settled", {
      run: event.run,
      outcome: outcome.kind === "report" ? outcome.report.status : outcome.kind,
    });
    void this.uplink
      .send({ event: { ...event, outcome } })
      .then(() => this.logger.info("run.delivered", { run: event.run }));
  }

  /** Saves a last time. Resolves once the router has all but the departure itself. */
  async drain(): Promise<void> {
    await this.inOrder(() => this.save());
    this.flush();
    await this.uplink.drained();
  }
}
