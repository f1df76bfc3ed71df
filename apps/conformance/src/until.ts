import { setTimeout } from "node:timers/promises";

const WAIT_LIMIT_MS = 180_000;

/** Polls `look` until it gives something, and returns that. `what` completes "timed out waiting for …". */
export async function until<T>(what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const began = performance.now(); performance.now() - began < WAIT_LIMIT_MS; await setTimeout(100)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`timed out waiting for ${what}`);
}
