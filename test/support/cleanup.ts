import { onTestFinished } from "vitest";

const pending = [];

/** In a test, when it ends. The benchmarks share the tests' stage, and call `cleanUp` themselves. */
export const whenDone = process.env.VITEST ? onTestFinished : (close) => void pending.push(close);

export async function cleanUp() {
  for (const close of pending.splice(0).reverse()) await close();
}

export async function until(what, look, { timeout = 90_000, interval = 25 } = {}) {
  for (
    const began = Date.now();
    Date.now() - began < timeout;
    await new Promise((resolve) => setTimeout(resolve, interval))
  ) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Waited in vain for ${typeof what === "function" ? what() : what}`);
}
