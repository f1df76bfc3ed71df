import * as z from "zod";
import type { Policy } from "./policy.ts";

const text = z.string().nullable().default(null);
const list = z.array(z.string()).default(() => []);
const flag = z.boolean().default(false);
const limit = z.number().nullable().default(null);

export const profileSchema = z.object({
  /** Null leaves it to the host's own `prepare`; empty is none. */
  prepare: text,
  prepareInputs: list,
  verify: text,
  verifyMinutes: z.number().default(30),
  tests: list,
  selfReview: flag,
  instructions: text,
  network: list,
  /** Null for the default agent, and for the agent's own default model. */
  agent: text,
  model: text,
  /** Where new tickets start; null for the default branch. */
  base: text,
  draft: flag,
  reviewers: list,
  /** US dollars and running minutes a ticket; null for the policy's. */
  maxCost: limit,
  maxMinutes: limit,
  /** The ticket's base is another ticket's branch, so nothing on it is trusted. */
  agentsWroteBase: flag,
  /** What is wrong in the files, each with its line. */
  mistakes: list,
});
/** All that differs by repository. It holds no secret, and is worked out afresh before each run and each gate's task. */
export type Profile = z.infer<typeof profileSchema>;

/** A profile as the step sees it: with the policy's limits where it sets none. */
export type ProfileWithLimits = Profile & Pick<Policy, "maxCost" | "maxMinutes">;

export const defaultProfile: Profile = profileSchema.parse({});

export function withLimits(profile: Profile, policy: Policy): ProfileWithLimits {
  return {
    ...profile,
    maxCost: profile.maxCost ?? policy.maxCost,
    maxMinutes: profile.maxMinutes ?? policy.maxMinutes,
  };
}
