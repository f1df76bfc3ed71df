import { messageOf, RetryLater } from "../errors.ts";
import type { Clock, Logger } from "../ports/runtime.ts";
import { FAILURE_THRESHOLD, type HealthTracker } from "./health.ts";

interface FeedOptions {
  poll(signal: AbortSignal): Promise<void>;
  tickMs: number;
  clock: Clock;
  logger: Logger;
  health: HealthTracker;
  changed(): void;
}

/** Polls one feed every tick, and when it is woken. */
export class Feed {
  polledAt: number | null = null;
  error: string | null = null;
  private pause = new AbortController();
  private running = new AbortController();

  constructor(
    readonly name: string,
    private readonly options: FeedOptions,
  ) {}

  wake(): void {
    this.pause.abort();
  }

  stop(): void {
    this.running.abort();
    this.wake();
  }

  /** Resolves after `stop`. */
  async run(): Promise<void> {
    this.running = new AbortController();
    const { signal } = this.running;
    const { poll, tickMs, clock, logger, health, changed } = this.options;
    const part = `source:${this.name}`;
    // A feed that has never been read is not known to work, so its first failure counts.
    let failures = FAILURE_THRESHOLD - 1;
    let isFirst = true;
    while (!signal.aborted) {
      this.pause = new AbortController();
      const began = clock.now();
      try {
        await poll(signal);
        this.polledAt = clock.now();
        this.error = null;
        failures = 0;
        health.clear(part);
      } catch (error) {
        if (signal.aborted) return;
        if (this.error !== messageOf(error)) logger.warn("source.failed", { feed: this.name, error: messageOf(error) });
        this.error = messageOf(error);
        const wait = error instanceof RetryLater ? error.at - clock.now() : 0;
        // A long wait stands for the polls that would have failed meanwhile.
        health.fail(part, part, error, ++failures + Math.floor(Math.max(wait, 0) / tickMs));
        if (wait > 0) await clock.sleep(wait, signal).catch(() => {});
      }
      if (isFirst) changed();
      isFirst = false;
      // A slow poll is still followed by a pause.
      const pauseMs = Math.max(began + tickMs - clock.now(), tickMs / 2);
      await clock.sleep(Math.min(pauseMs, tickMs), this.pause.signal).catch(() => {});
    }
  }
}
