/** What the link carries. Each end checks all that it receives. */
import { agentSettingsSchema } from "@superagent/agents";
import {
  departureSchema,
  describeIssues,
  type Profile,
  type RunStart,
  runStartSchema,
  type WorkerCommand,
  workerCommandSchema,
} from "@superagent/engine";
import * as z from "zod";
import { LINK_VERSION, versionMismatch } from "./version.ts";

const workerSetupSchema = z.object({
  agent: agentSettingsSchema,
  /** A shell command that readies a new workspace, where the profile names none. */
  prepare: z.string().nullable(),
  /** Where workers on one machine share the results of `prepare`. Without it, each starts cold. */
  warmStore: z.string().optional(),
  /** How long a stop may take. */
  graceMs: z.number(),
  /** How long a parked worker stays before it leaves; its conversation outlives it. */
  parkedMs: z.number(),
  /** How long a finished worker's tab stays open while nobody uses it. */
  lingerMs: z.number(),
});
/** How a worker works. It holds secrets, so it travels with commands and is never stored. */
export type WorkerSetup = z.infer<typeof workerSetupSchema>;

/** Gives the agent for a repository's profile: its program, model, network and secrets. */
export type AgentFor = (repoName: string, profile: Profile) => WorkerSetup["agent"];

/** A setup goes with a worker's first command, and with each run, so that a parked worker learns of changed settings. */
export function setupFor(
  seq: number,
  command: WorkerCommand,
  setup: WorkerSetup,
  agentFor?: AgentFor,
): WorkerSetup | undefined {
  if (seq > 1 && command.type !== "run") return undefined;
  if (!("checkout" in command) || !command.profile) return setup;
  return setupAt({ checkout: command.checkout, profile: command.profile }, setup, agentFor);
}

export function setupAt({ checkout, profile }: RunStart, setup: WorkerSetup, agentFor?: AgentFor): WorkerSetup {
  return agentFor ? { ...setup, agent: agentFor(checkout.repoName, profile) } : setup;
}

export const earlySetupSchema = z.object({ start: runStartSchema, setup: workerSetupSchema });
export type EarlySetup = z.infer<typeof earlySetupSchema>;

export const toWorkerSchema = z.object({ command: workerCommandSchema, setup: workerSetupSchema.optional() });
export type ToWorker = z.infer<typeof toWorkerSchema>;

/** The engine checks each event itself. */
export const fromWorkerSchema = z.union([z.object({ departure: departureSchema }), z.object({ event: z.unknown() })]);

/** Checks a router's message. Give the error to `Worker.refuse`. */
export function checkCommand<T>(
  schema: z.ZodType<T>,
  value: unknown,
  version: number,
): { message: T } | { error: string } {
  if (version !== LINK_VERSION)
    return { error: `${versionMismatch("The router", version)} Restart the router after an upgrade.` };
  const result = schema.safeParse(value);
  return result.success
    ? { message: result.data }
    : { error: `The worker cannot read the router's command (${describeIssues(result.error)}).` };
}

/** Null for anything malformed. */
export function parseJson<T>(schema: z.ZodType<T>, text: string): T | null {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}
