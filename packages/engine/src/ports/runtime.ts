import type { LogFields } from "../model/history.ts";

export type Logger = Record<"info" | "warn" | "error", (event: string, fields?: LogFields) => void>;

export interface Clock {
  /** The time of day. It jumps when the machine sleeps, and when someone sets it. */
  now(): number;
  /** Milliseconds from any origin, which nobody can set. */
  monotonic?(): number;
  /** Rejects when the signal aborts. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}
