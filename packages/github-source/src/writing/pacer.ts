import type { Clock } from "@superagent/engine";

const HOUR_MS = 3_600_000;

/** GitHub's limits on creating content. */
export const githubPace = { gapMs: 1000, perHour: 480 };

/** Hands out moments at which to write, in order of asking. */
export class Pacer {
  private readonly turns: number[] = [];

  constructor(
    private readonly pace: typeof githubPace,
    private readonly clock: Clock,
  ) {}

  async turn(signal: AbortSignal): Promise<void> {
    const { turns, pace, clock } = this;
    const now = clock.now();
    while ((turns[0] ?? now) <= now - HOUR_MS) turns.shift();
    const at = Math.max(
      now,
      (turns.at(-1) ?? -Infinity) + pace.gapMs,
      (turns.at(-pace.perHour) ?? -Infinity) + HOUR_MS,
    );
    turns.push(at);
    if (at > now) await clock.sleep(at - now, signal);
  }
}
