import type { Clock, Logger } from "./ports/runtime.ts";

/** Node's timers fire at once past this. */
const LONGEST_TIMER = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic: () => performance.now(),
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

/** The two clocks are read at different moments and rounded differently. Less than this is not a jump. */
const JUMP_MS = 1000;
const steadyClocks = new WeakMap<Clock, Clock>();

/**
 * A clock for durations: it follows the given one, but carries on when that is set back. All callers share one for each
 * clock, so that the time in a `RetryLater` means the same to each.
 */
export function steadyClock(clock: Clock): Clock {
  const known = steadyClocks.get(clock);
  if (known) return known;
  const monotonic = () => clock.monotonic?.() ?? 0;
  let last = { wall: clock.now(), monotonic: monotonic() };
  let ahead = 0;
  const steady: Clock = {
    monotonic: clock.monotonic && monotonic,
    sleep: (ms, signal) => clock.sleep(ms, signal),
    now() {
      const current = { wall: clock.now(), monotonic: monotonic() };
      const setBack = current.monotonic - last.monotonic - (current.wall - last.wall);
      if (setBack >= JUMP_MS) ahead += Math.round(setBack);
      last = current;
      return current.wall + ahead;
    },
  };
  steadyClocks.set(clock, steady).set(steady, steady);
  return steady;
}

export const silentLogger: Logger = { info() {}, warn() {}, error() {} };

/** Doubles from `first` up to `longest`. */
export function backOff(failures: number, first: number, longest: number): number {
  return Math.min(first * 2 ** (failures - 1), longest);
}
