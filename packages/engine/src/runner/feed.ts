import { messageOf, RetryLater } from "../errors.ts";
import type { Clock, Logger } from "../ports/runtime.ts";
import type { Intake } from "../ports/source.ts";
import { ChangeSignal } from "./change-signal.ts";
import { FAILURE_THRESHOLD, type HealthTracker } from "./health.ts";

interface FeedOptions {
  poll(progress: Pick<Intake, "awaited" | "caughtUp">, signal: AbortSignal): Promise<void>;
  tickMs: number;
  /** For durations. */
  clock: Clock;
  /** For people. */
  wallClock: Clock;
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
  private readonly progress = new ChangeSignal();
  /** Polls are numbered from 1. */
  private begun = 0;
  private ended = 0;
  private awaited = false;
  /** The last poll that read what people wrote, and the threads on which it had to leave something for later. */
  private lastRead: { poll: number; beganAt: number; except: string[] } | null = null;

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

  async tried(signal: AbortSignal): Promise<void> {
    while (this.ended === 0 && !this.lastRead) await this.progress.next(signal);
  }

  async read(threads: string[], maxAgeMs: number, signal: AbortSignal): Promise<void> {
    const since = this.options.clock.now() - maxAgeMs;
    const next = this.begun + 1;
    const isRead = (): boolean => {
      if (!this.lastRead || this.lastRead.except.some((thread) => threads.includes(thread))) return false;
      return this.lastRead.poll >= next || this.lastRead.beganAt > since;
    };
    if (isRead()) return;
    this.awaited = true;
    this.wake();
    while (!isRead()) {
      if (this.ended >= next) throw new Error(`${this.name} cannot be read just now: ${this.error}`);
      await this.progress.next(signal);
    }
  }

  /** Resolves after `stop`. */
  async run(): Promise<void> {
    this.running = new AbortController();
    this.ended = this.begun = 0;
    this.lastRead = null;
    const { signal } = this.running;
    const { tickMs, clock, logger, health, changed } = this.options;
    const part = `source:${this.name}`;
    // A feed that has never been read is not known to work, so its first failure counts.
    let failures = FAILURE_THRESHOLD - 1;
    while (!signal.aborted) {
      this.pause = new AbortController();
      const began = clock.now();
      let wait = 0;
      try {
        await this.poll(began, signal);
        failures = 0;
        health.clear(part);
      } catch (error) {
        if (signal.aborted) return;
        if (this.error !== messageOf(error)) logger.warn("source.failed", { feed: this.name, error: messageOf(error) });
        this.error = messageOf(error);
        wait = error instanceof RetryLater ? Math.max(error.at - clock.now(), 0) : 0;
        // A long wait stands for the polls that would have failed meanwhile.
        health.fail(part, part, error, ++failures + Math.floor(wait / tickMs));
      }
      if (++this.ended === 1) changed();
      this.progress.notify();
      if (wait > 0) await clock.sleep(wait, signal).catch(() => {});
      // A slow poll is still followed by a pause.
      const pauseMs = Math.max(began + tickMs - clock.now(), tickMs / 2);
      await clock.sleep(Math.min(pauseMs, tickMs), this.pause.signal).catch(() => {});
    }
  }

  private async poll(beganAt: number, signal: AbortSignal): Promise<void> {
    const poll = ++this.begun;
    const caughtUp = (except: string[] = []): void => {
      this.lastRead = { poll, beganAt, except };
      this.progress.notify();
    };
    const { awaited } = this;
    this.awaited = false;
    await this.options.poll({ awaited, caughtUp }, signal);
    caughtUp();
    this.polledAt = this.options.wallClock.now();
    this.error = null;
  }
}
