import { type Clock, RetryLater } from "@superagent/engine";
import { WaitQueue } from "@superagent/forge";

const MINUTE_MS = 60_000;
/** Polls are spread over this share of a minute's reads. The rest is for bursts, and for what tickets need. */
const POLL_SHARE = 0.9;
/** When polls queue, each counts as having asked this much earlier. So the pressing go first, and none is shut out. */
const HEAD_START_MS = { routine: 0, woken: 20_000, urgent: 60_000 };
export type Urgency = keyof typeof HEAD_START_MS;
/** Below this share of the hour's quota, only what can end or stop a ticket is read. */
const LOW_QUOTA = 0.1;
/** Polls leave this many requests to the notices that are still owed. */
const KEPT_FOR_WRITES = 10;

export interface Quota {
  remaining: number;
  limit: number;
  /** By the router's clock. */
  resetAt: number;
}

/**
 * What one credential may ask of GitHub, shared by all the repositories that it serves. It keeps under both of GitHub's
 * limits: the hour's quota, and the limit on requests a minute, which counts a 304 too. Writes have their own pacer.
 */
export class Budget {
  quota: Quota | null = null;
  private blockedUntil = 0;
  /** When the last minute's reads were made. */
  private readonly reads: number[] = [];
  private readonly readQueue: WaitQueue;
  private readonly pollQueue: WaitQueue;
  /** When the reads so far would be over, had they been spread evenly. No poll starts far ahead of this. */
  private evenlyAt = -Infinity;
  /** With the quota low, each charged read puts off the next poll, so that what is left lasts until the reset. */
  private rationedUntil = -Infinity;

  constructor(
    private readonly readsPerMinute: number,
    private readonly clock: Clock,
  ) {
    this.readQueue = new WaitQueue(clock);
    this.pollQueue = new WaitQueue(clock);
  }

  /** There is more to poll than the budget allows, so polls should leave out what can wait. */
  get isCrowded(): boolean {
    return this.pollQueue.length > 0;
  }

  /** A poll could start now. */
  get hasSpare(): boolean {
    return !this.isCrowded && this.pollDelayMs() <= 0;
  }

  /** The quota, while little of it is left. */
  get lowQuota(): Quota | null {
    const { quota } = this;
    return quota && quota.remaining < quota.limit * LOW_QUOTA && this.clock.now() < quota.resetAt ? quota : null;
  }

  throwIfBlocked(): void {
    if (this.clock.now() >= this.blockedUntil) return;
    const until = new Date(this.blockedUntil).toISOString();
    throw new RetryLater(`GitHub's rate limit is reached. Requests resume at ${until}.`, this.blockedUntil);
  }

  block(ms: number): void {
    this.blockedUntil = Math.max(this.blockedUntil, this.clock.now() + ms);
  }

  /** Takes in the quota that a reply names. */
  update(quota: Quota, wasChargedRead: boolean): void {
    this.quota = quota;
    const now = this.clock.now();
    if (quota.remaining === 0) this.block(quota.resetAt - now);
    if (!wasChargedRead || !this.lowQuota) return;
    const shareMs = (quota.resetAt - now) / Math.max(quota.remaining, 1);
    this.rationedUntil = Math.min(Math.max(this.rationedUntil, now) + shareMs, now + MINUTE_MS, quota.resetAt);
  }

  /** Every read waits here, so that no minute has more than `readsPerMinute`. */
  waitForRead(signal: AbortSignal): Promise<void> {
    const { reads, clock, readsPerMinute } = this;
    const admit = (): void => {
      const now = clock.now();
      while ((reads[0] ?? now) <= now - MINUTE_MS) reads.shift();
      reads.push(now);
      this.evenlyAt = Math.max(this.evenlyAt, now) + this.readMs;
    };
    const delayMs = () => (reads.at(-readsPerMinute) ?? -Infinity) + MINUTE_MS - clock.now();
    return this.readQueue.wait({ rank: () => 0, delayMs, admit }, signal);
  }

  /** Every poll, and the reading of each request, waits here first. With many repositories or much going on, that stretches the tick. */
  async waitForTurn(urgency: () => Urgency, signal: AbortSignal): Promise<void> {
    this.throwIfBlocked();
    const askedAt = this.clock.now();
    const rank = () => askedAt - HEAD_START_MS[urgency()];
    // The poll's first read is counted now, or all that wait would be let through before any had read.
    const admit = (): void => {
      this.evenlyAt = Math.max(this.evenlyAt, this.clock.now()) + this.readMs;
    };
    await this.pollQueue.wait({ rank, delayMs: () => this.pollDelayMs(), admit }, signal);
    this.evenlyAt -= this.readMs;
  }

  /** With the quota low, skips a poll that no write waits for, unless it is time for one. */
  throwIfRationed(): void {
    this.throwIfBlocked();
    const isSpent = (this.lowQuota?.remaining ?? Infinity) <= KEPT_FOR_WRITES;
    if (isSpent || this.clock.now() < this.rationedUntil) this.throwIfQuotaIsLow();
  }

  /** Ends a poll before its reads that can wait. It is no `RetryLater`, since the next poll may find a stop. */
  throwIfQuotaIsLow(): void {
    if (this.lowQuota) throw new Error(describeLowQuota(this.lowQuota));
  }

  /** Puts off other work until the reset. */
  deferIfQuotaIsLow(): void {
    if (this.lowQuota) throw new RetryLater(describeLowQuota(this.lowQuota), this.lowQuota.resetAt);
  }

  private get readMs(): number {
    return MINUTE_MS / (this.readsPerMinute * POLL_SHARE);
  }

  private pollDelayMs(): number {
    const burstMs = MINUTE_MS * (1 - POLL_SHARE);
    return this.evenlyAt - burstMs - this.clock.now();
  }
}

function describeLowQuota({ resetAt }: Quota): string {
  // The reset is known to a second, and rounding keeps the message the same from one poll to the next.
  const until = new Date(Math.ceil(resetAt / MINUTE_MS) * MINUTE_MS).toISOString();
  return `GitHub's hourly quota is nearly spent, and the rest is kept for stops and endings. New requests and checks wait until ${until}.`;
}
