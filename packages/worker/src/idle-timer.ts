/** A longer delay overflows `setTimeout`, which then fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
const MIN_RECHECK_MS = 100;

/** Calls `onIdle` when a delay has passed and nothing is going on. While something is, it waits again. */
export class IdleTimer {
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly isBusy: () => boolean,
    private readonly onIdle: () => void,
  ) {}

  restart(ms: number): void {
    this.stop();
    this.timer = setTimeout(
      () => (this.isBusy() ? this.restart(Math.max(ms, MIN_RECHECK_MS)) : this.onIdle()),
      Math.min(ms, MAX_TIMER_MS),
    );
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}
