import type { Clock } from "@superagent/engine";

export interface Waiter {
  /** The lowest goes first, and of equals the one that came first. It may change while it waits. */
  rank(): number;
  /** How long it must still wait, were it first. */
  delayMs(): number;
  /** Called as it is let through, before the next is considered. */
  admit(): void;
}

/** Lets waiters through one at a time, by rank. */
export class WaitQueue {
  private readonly waiting = new Map<Waiter, () => void>();
  private timer: AbortController | null = null;

  constructor(private readonly clock: Clock) {}

  get length(): number {
    return this.waiting.size;
  }

  /** Whether a waiter of this rank or a lower one is waiting. */
  hasUpTo(rank: number): boolean {
    return [...this.waiting.keys()].some((waiter) => waiter.rank() <= rank);
  }

  wait(waiter: Waiter, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const abort = (): void => {
        this.waiting.delete(waiter);
        reject(signal.reason);
        this.advance();
      };
      signal.addEventListener("abort", abort, { once: true });
      this.waiting.set(waiter, () => {
        signal.removeEventListener("abort", abort);
        resolve();
      });
      this.advance();
    });
  }

  private advance(): void {
    this.timer?.abort();
    this.timer = null;
    while (this.waiting.size > 0) {
      const [first, release] = [...this.waiting].reduce((best, one) => (one[0].rank() < best[0].rank() ? one : best));
      const delayMs = Math.ceil(first.delayMs());
      if (delayMs > 0) {
        this.timer = new AbortController();
        this.clock.sleep(delayMs, this.timer.signal).then(
          () => this.advance(),
          () => {},
        );
        return;
      }
      this.waiting.delete(first);
      first.admit();
      release();
    }
  }
}
