import type { Allowance, Usage, WorkerEvent } from "@superagent/engine";

const TICK_MS = 500;
/** A longer gap between two ticks means that the machine slept. On macOS even the monotonic clock counts sleep. */
const MAX_TICK_MS = 5000;
const TIME_REPORT_MS = 10_000;
/** Enough for one model call, by when the router has answered with an allowance for a person's run. */
const ADVANCE: Allowance = { cost: 1e-6, ms: 60_000 };

/**
 * Counts a worker's money and running time against its allowance, and reports both. The router gets one report for
 * each interval, not one for each model call.
 */
export class Meter {
  private left: Allowance = { cost: Infinity, ms: Infinity };
  private unreported: Usage | null = null;
  private unreportedMs = 0;
  private isSettingUp = false;
  private lastTick = 0;
  private ticker: NodeJS.Timeout | undefined;

  constructor(
    private readonly intervalMs: number,
    private readonly report: (event: WorkerEvent) => void,
    private readonly onOutOfTime: () => void,
  ) {}

  get isSpent(): boolean {
    return this.left.cost <= 0 || this.left.ms <= 0;
  }

  grant(allowance: Allowance): void {
    this.left = { ...allowance };
  }

  /** A person's run begins before the router can grant anything, on what the last run left. */
  grantAdvance(): void {
    this.grant({ cost: Math.max(this.left.cost, ADVANCE.cost), ms: Math.max(this.left.ms, ADVANCE.ms) });
  }

  spend({ cost, tokens }: Usage): void {
    if (!this.unreported) setTimeout(() => this.flush(), this.intervalMs).unref();
    const before = this.unreported ?? { cost: null, tokens: 0 };
    this.unreported = { cost: cost === null ? before.cost : (before.cost ?? 0) + cost, tokens: before.tokens + tokens };
    this.left.cost -= cost ?? 0;
  }

  flush(): void {
    if (this.unreported) this.report({ type: "progress", usage: this.unreported });
    this.unreported = null;
  }

  /** Counts time, and reports none of it until `startClock`. */
  startSetupClock(): void {
    this.startClock();
    this.isSettingUp = true;
  }

  startClock(): void {
    this.isSettingUp = false;
    if (this.ticker) return;
    this.lastTick = performance.now();
    // The first report comes at once, since it shows the router that the work has begun.
    let reportAfterMs = 0;
    this.ticker = setInterval(() => {
      this.tick();
      if (!this.isSettingUp && this.unreportedMs >= reportAfterMs) {
        this.report({ type: "elapsed", ms: this.takeMs() });
        reportAfterMs = TIME_REPORT_MS;
      }
      if (this.left.ms <= 0) this.onOutOfTime();
    }, TICK_MS).unref();
  }

  /** Returns the running time that has not been reported. */
  stopClock(): number {
    if (this.ticker) this.tick();
    clearInterval(this.ticker);
    this.ticker = undefined;
    return this.takeMs();
  }

  private tick(): void {
    const now = performance.now();
    const ms = Math.round(Math.min(now - this.lastTick, MAX_TICK_MS));
    this.lastTick = now;
    this.unreportedMs += ms;
    this.left.ms -= ms;
  }

  private takeMs(): number {
    const ms = this.unreportedMs;
    this.unreportedMs = 0;
    return ms;
  }
}
