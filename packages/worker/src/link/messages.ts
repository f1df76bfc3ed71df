/** What the link carries. */
import type { AgentSettings } from "@superagent/agents";
import type { WorkerCommand } from "@superagent/engine";
import * as z from "zod";

/** How a worker works. It holds secrets, so it travels with the first command and is never stored. */
export interface WorkerSetup {
  agent: AgentSettings;
  /** A shell command that readies a new workspace. */
  prepare: string | null;
  /** How long a stop may take. */
  graceMs: number;
  /** How long a parked worker stays before it leaves; its conversation outlives it. */
  parkedMs: number;
  /** How long a finished worker's tab stays open while nobody uses it. */
  lingerMs: number;
}

export interface ToWorker {
  command: WorkerCommand;
  setup?: WorkerSetup;
}

export const departureShape = z.union([
  z.object({ kind: z.literal("left") }),
  z.object({ kind: z.enum(["crashed", "failed"]), error: z.string() }),
]);

/** The engine checks each event itself. */
export const fromWorkerSchema = z.union([z.object({ departure: departureShape }), z.object({ event: z.unknown() })]);

/** Null for anything malformed. */
export function parseJson<T>(shape: z.ZodType<T>, text: string): T | null {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    return null;
  }
}
