/** What the router has itself found out about one commit (S-74 to S-78). */
import * as z from "zod";
import type { Profile } from "./profile.ts";

const attemptSchema = z.object({
  /** `unverified`: it could not run, or the base fails too. */
  result: z.enum(["passed", "failed", "unverified"]),
  /** Unless it passed, a clause that says why: "it exited with code 1". */
  reason: z.string(),
  /** The end of its output. */
  log: z.string(),
});

export const verificationSchema = attemptSchema.extend({
  command: z.string(),
  ms: z.number(),
  /** It ran in a sandbox that the agent could not reach. */
  isolated: z.boolean(),
  /** The same command on the base with only the tests' changes. */
  withoutChange: attemptSchema.optional(),
});
export type Verification = z.infer<typeof verificationSchema>;

/** What a fresh conversation would have changed, or why there was none. */
export const secondReadingSchema = z.object({ findings: z.array(z.string()), error: z.string().optional() });
export type SecondReading = z.infer<typeof secondReadingSchema>;

/** The changes that could make a passing `verify` mean less. */
export const notableChangesSchema = z.object({ deletedTests: z.array(z.string()), setup: z.array(z.string()) });
export type NotableChanges = z.infer<typeof notableChangesSchema>;

/** A null model is the agent's own default. */
export const madeBySchema = z.object({ agent: z.string(), model: z.string().nullable() });

export const evidenceSchema = z.object({
  commit: z.string(),
  /** When `verify` ended. */
  at: z.number().nullable().default(null),
  verification: verificationSchema.nullable().default(null),
  /** Those with which `verify` ran, as `verifySettings` gives them. */
  settings: z.string().optional(),
  reading: secondReadingSchema.nullable().default(null),
  /** The findings that the agent has been given since its work was last published. */
  given: z.array(z.string()).default(() => []),
  isPublished: z.boolean().default(false),
  changes: notableChangesSchema.optional(),
  madeBy: madeBySchema.optional(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

/** What a worker does for a gate, between runs. */
export const gateTaskSchema = z.enum(["verify", "review"]);
export type GateTask = z.infer<typeof gateTaskSchema>;

/** All of a profile that can change the result of `verify`. */
export function verifySettings({ prepare, prepareInputs, verify, verifyMinutes, network }: Profile): string {
  return JSON.stringify([prepare, prepareInputs, verify, verifyMinutes, network]);
}

export function isFailing(evidence: Evidence | null): boolean {
  return evidence?.verification?.result === "failed";
}
