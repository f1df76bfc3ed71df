import { setImmediate } from "node:timers/promises";

/** Time that passes only when told to. Everything else in a simulation settles within one turn of the event loop. */
export class VirtualClock {
  time = Date.UTC(2027, 0, 4, 9);
  private timers = [];

  /** How far the router's machine's time of day is from the true time, which GitHub has. */
  private error = 0;

  trueNow = () => this.time;
  now = () => this.time + this.error;
  monotonic = () => this.time;

  /** Moves the time of day, as a person or a time server does. */
  set(byMs) {
    this.error += byMs;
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
    await setImmediate();
    while (this.timers[0]?.at <= end) {
      const { at, fire } = this.timers.shift();
      this.time = at;
      fire();
      await setImmediate();
    }
    this.time = end;
  }
}
