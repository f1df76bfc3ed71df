import { setImmediate } from "node:timers/promises";

/** Time that passes only when told to. Everything else in a simulation settles within one turn of the event loop. */
export class VirtualClock {
  time = Date.UTC(2027, 0, 4, 9);
  private timers = [];

  /** How far the router's machine's time of day is from the true time, which GitHub has. */
  private error = 0;

  private slept = 0;
  private held = new Set();

  trueNow = () => this.time;
  now = () => this.time + this.error;
  monotonic = () => this.time - this.slept;

  /** Moves the time of day, as a person or a time server does. */
  set(byMs) {
    this.error += byMs;
  }

  /** The machine sleeps: time passes for everyone else, and its timers stand still. */
  suspend(ms) {
    this.time += ms;
    this.slept += ms;
    for (const timer of this.timers) timer.at += ms;
  }

  /** Jumps over a quiet time, at whose end each timer that is due fires once. */
  skip(ms) {
    this.time += ms;
    for (const timer of this.timers) timer.at = Math.max(timer.at, this.time);
  }

  /** Time stands still until this real work is done. */
  hold(promise) {
    const settled = promise.catch(() => {}).finally(() => this.held.delete(settled));
    this.held.add(settled);
    return promise;
  }

  private async settle() {
    await setImmediate();
    while (this.held.size > 0) await Promise.all(this.held).then(() => setImmediate());
  }

  after(ms, fire) {
    const timer = { at: this.time + Math.max(0, ms), fire };
    this.timers.splice(this.timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return () => {
      const index = this.timers.indexOf(timer);
      if (index >= 0) this.timers.splice(index, 1);
    };
  }

  sleep = (ms, signal) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const abort = () => {
        cancel();
        reject(signal.reason);
      };
      const cancel = this.after(ms, () => {
        signal.removeEventListener("abort", abort);
        resolve(undefined);
      });
      signal.addEventListener("abort", abort, { once: true });
    });

  async pass(ms) {
    const end = this.time + ms;
    await this.settle();
    while (this.timers[0]?.at <= end) {
      const { at, fire } = this.timers.shift();
      this.time = at;
      fire();
      await this.settle();
    }
    this.time = end;
  }
}
