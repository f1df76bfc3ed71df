import type { Clock, Logger } from "./ports/runtime.ts";

/** Node's timers fire at once past this. */
const LONGEST_TIMER = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const abort = () => {
        clearTimeout(timer);
        reject(signal.reason);
      };
      const timer = setTimeout(
        () => {
          signal.removeEventListener("abort", abort);
          resolve();
        },
        Math.min(ms, LONGEST_TIMER),
      );
      signal.addEventListener("abort", abort, { once: true });
    }),
};

export const silentLogger: Logger = { info() {}, warn() {}, error() {} };

/** Doubles from `first` up to `longest`. */
export function backOff(failures: number, first: number, longest: number): number {
  return Math.min(first * 2 ** (failures - 1), longest);
}
