import type { Clock } from "@superagent/engine";
import type { Pace } from "../repo.ts";
import { WaitQueue } from "../wait-queue.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;

/** A write waits once its share of the hour's writes is spent, which leaves the rest to the more urgent kinds. */
const PRIORITIES = {
  /** Says that a ticket has ended or was stopped. */
  ending: { rank: 0, share: 1 },
  normal: { rank: 1, share: 0.95 },
  reaction: { rank: 2, share: 0.5 },
  /** A status comment's new phase. */
  status: { rank: 3, share: 0.5 },
  /** Its checklist, time or cost. These stop first, so that a change of phase still finds room. */
  progress: { rank: 4, share: 0.3 },
};
/** Writes of a lower rank are in the background: nothing depends on them, and no other write keeps its gap from them. */
const LAST_FOREGROUND_RANK = PRIORITIES.normal.rank;
/** So many gaps lie between two background writes, which keeps both kinds together under a limit for each minute. */
const BACKGROUND_GAPS = 4;
export type WritePriority = keyof typeof PRIORITIES;

/** Spaces writes out to stay within a forge's limits. They go by priority, and then in the order of asking. */
export class Pacer {
  /** When the last hour's writes were made. */
  private readonly slots: number[] = [];
  private readonly lastAt = { foreground: -Infinity, background: -Infinity };
  private readonly queue: WaitQueue;

  constructor(
    private readonly pace: Pace,
    private readonly clock: Clock,
  ) {
    this.queue = new WaitQueue(clock);
  }

  /** When the hour's share has room again. */
  private roomAt(share: number): number {
    return (this.slots.at(-Math.ceil(this.pace.perHour * share)) ?? -Infinity) + HOUR_MS;
  }

  /** Set while the hour's limit holds writes back for over a minute. It is rounded, so that a message stays the same. */
  get heldUntil(): Date | null {
    const at = this.roomAt(PRIORITIES.normal.share);
    if (!this.queue.hasUpTo(LAST_FOREGROUND_RANK) || at - this.clock.now() < MINUTE_MS) return null;
    return new Date(Math.ceil(at / MINUTE_MS) * MINUTE_MS);
  }

  waitForSlot(signal: AbortSignal, priority: WritePriority = "normal"): Promise<void> {
    const { slots, pace, clock, lastAt } = this;
    const { rank, share } = PRIORITIES[priority];
    const isBackground = rank > LAST_FOREGROUND_RANK;
    const delayMs = (): number => {
      const afterGap = Math.max(
        lastAt.foreground + pace.gapMs,
        isBackground ? lastAt.background + BACKGROUND_GAPS * pace.gapMs : -Infinity,
      );
      return Math.max(afterGap, this.roomAt(share)) - clock.now();
    };
    const admit = (): void => {
      const now = clock.now();
      while ((slots[0] ?? now) <= now - HOUR_MS) slots.shift();
      slots.push(now);
      lastAt[isBackground ? "background" : "foreground"] = now;
    };
    return this.queue.wait({ rank: () => rank, delayMs, admit }, signal);
  }
}
