import type { LogFields } from "../model/history.ts";

export type Logger = Record<"info" | "warn" | "error", (event: string, fields?: LogFields) => void>;

export interface Clock {
  now(): number;
  /** Rejects when the signal aborts. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}
