import { messageOf, RetryLater } from "../errors.ts";
import type { Clock, Logger } from "../ports.ts";
import type { Troubles } from "./troubles.ts";

interface FeedOptions {
  poll(signal: AbortSignal): Promise<void>;
  tickMs: number;
  clock: Clock;
  logger: Logger;
  troubles: Troubles;
  changed(): void;
}

/** Polls one feed every tick, and when it is woken. */
export class Feed {
  polledAt: number | null = null;
  error: string | null = null;
  private nap = new AbortController();
  private life = new AbortController();

  constructor(
    readonly name: string,
    private readonly options: FeedOptions,
  ) {}

  wake(): void {
    this.nap.abort();
  }

  stop(): void {
    this.life.abort();
    this.wake();
  }

  /** Resolves after `stop`. */
  async run(): Promise<void> {
    this.life = new AbortController();
    const { signal } = this.life;
    const { poll, tickMs, clock, logger, troubles, changed } = this.options;
    const part = `source:${this.name}`;
    let failures = 0;
    let isFirst = true;
    while (!signal.aborted) {
      this.nap = new AbortController();
      const began = clock.now();
      try {
        await poll(signal);
        [this.polledAt, this.error, failures] = [clock.now(), null, 0];
        troubles.clear(part);
      } catch (error) {
        if (signal.aborted) return;
        if (this.error !== messageOf(error)) logger.warn("source.failed", { feed: this.name, error: messageOf(error) });
        this.error = messageOf(error);
        const wait = error instanceof RetryLater ? error.at - clock.now() : 0;
        // A long wait stands for the polls that would have failed meanwhile.
        troubles.note(part, part, error, ++failures + Math.floor(Math.max(wait, 0) / tickMs));
        if (wait > 0) await clock.sleep(wait, signal).catch(() => {});
      }
      if (isFirst) changed();
      isFirst = false;
      // A slow poll is still followed by a pause.
      const pause = Math.max(began + tickMs - clock.now(), tickMs / 2);
      await clock.sleep(Math.min(pause, tickMs), this.nap.signal).catch(() => {});
    }
  }
}
