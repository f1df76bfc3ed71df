import { setTimeout } from "node:timers/promises";

/** A check of one duty. It throws if the subject fails it, and fits any test framework. */
export type Contract<Subject> = Record<string, (subject: Subject) => Promise<void>>;

export async function until<T>(what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const began = Date.now(); Date.now() - began < 90_000; await setTimeout(25)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Waited in vain for ${what}.`);
}
