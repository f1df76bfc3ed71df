import type { Clock } from "@superagent/engine";
import type { Pace } from "../repo.ts";

const HOUR_MS = 3_600_000;

/** Spaces writes out to stay within a forge's limits. They go in the order of asking. */
export class Pacer {
  private readonly slots: number[] = [];

  constructor(
    private readonly pace: Pace,
    private readonly clock: Clock,
  ) {}

  async waitForSlot(signal: AbortSignal): Promise<void> {
    const { slots, pace, clock } = this;
    const now = clock.now();
    while ((slots[0] ?? now) <= now - HOUR_MS) slots.shift();
    const at = Math.max(
      now,
      (slots.at(-1) ?? -Infinity) + pace.gapMs,
      (slots.at(-pace.perHour) ?? -Infinity) + HOUR_MS,
    );
    slots.push(at);
    if (at > now) await clock.sleep(at - now, signal);
  }
}
