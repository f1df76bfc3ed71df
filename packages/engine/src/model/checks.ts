/** What is known of a commit's checks (S-29). */
import * as z from "zod";

const names = z.array(z.string()).default([]);

export const checkNamesSchema = z.object({
  passed: names,
  failed: names,
  /** Failed here, and on the base branch too. */
  failedOnBase: names,
  running: names,
  /** Cannot go on until a person approves or does something. */
  waiting: names,
  /** Ended with no result: cancelled, say. */
  inconclusive: names,
  /** Had nothing to say about this commit. */
  skipped: names,
});
/** A commit's checks by name, under what became of each. */
export type CheckNames = z.infer<typeof checkNamesSchema>;
export type CheckOutcome = keyof CheckNames;

export const commitChecksSchema = z.object({
  sha: z.string(),
  state: z.enum(["passing", "failing", "unknown"]),
  conflict: z.boolean(),
  names: checkNamesSchema,
});
export type CommitChecks = z.infer<typeof commitChecksSchema>;

/** What the step has done about the newest commit's checks. */
export const checksHandledSchema = z.object({
  /** The `digest` of the last reading. Null asks the source for a new one. */
  digest: z.string().nullable().default(null),
  /** The base in that reading. */
  base: z.string().nullable().default(null),
  /** The failures that the agent has been given, until they pass. */
  given: names,
  /** What the thread has been told, so that it is told once. */
  told: names,
  /** How many checks the commit before had. A poll can see a push before the step learns that it was ours. */
  checksBefore: z.number().default(0),
  /** Set when the ticket pushed this commit: when, over which one, and how many checks that one had. */
  push: z.object({ at: z.number(), over: z.string().nullable(), checks: z.number() }).nullable().default(null),
});

export interface FailedCheck {
  name: string;
  url: string;
  /** The telling part of its log, or its description. */
  log: string;
  /** An address for `Source.image` that gives the whole log. */
  logFile?: string;
}

/** One look at a pull request's newest commit. */
export interface CheckReading {
  sha: string;
  /** Those for the agent to mend, without the base's. They may be held back briefly while other checks run. */
  failures: FailedCheck[];
  conflict: boolean;
  /** Without it, the reading is final, and one with no failure or conflict means that the checks pass. */
  all?: {
    names: CheckNames;
    /** The branch that it is to be merged into. */
    base: string;
    /** The forge has yet to work out whether it conflicts. */
    mayConflict: boolean;
    /** For how long `names` has stayed as it is. The source reads again at each of the `STEADY_MS`. */
    steadyMs: number;
    /** Differs between readings that differ. */
    digest: string;
  };
}

const MINUTE = 60_000;

/** How long checks must have stayed as they are before the step draws a conclusion. */
export const STEADY_MS = {
  /** No result is coming: a cancelled run is often replaced at once. */
  noResult: MINUTE,
  /** No further check is coming. */
  complete: 5 * MINUTE,
  /** None is going to start. */
  absent: 10 * MINUTE,
  /** What still runs is stuck. */
  stuck: 60 * MINUTE,
};

export function isRed(checks: CommitChecks | null | undefined): boolean {
  return checks?.state === "failing" || checks?.conflict === true;
}

/** It is red for a reason that the base does not share. */
export function hasOwnFailure(checks: CommitChecks | null | undefined): boolean {
  return Boolean(checks?.conflict || checks?.names.failed.length);
}

export function countChecks(checks: CommitChecks | null): number {
  return Object.values(checks?.names ?? {}).flat().length;
}

/** Passing needs proof: a check that passed, and none whose result is missing. */
export function commitChecks(sha: string, names: CheckNames, conflict: boolean): CommitChecks {
  const { passed, failed, failedOnBase, running, waiting, inconclusive } = names;
  const isProven = passed.length > 0 && running.length + waiting.length + inconclusive.length === 0;
  const state = failed.length + failedOnBase.length > 0 ? "failing" : isProven ? "passing" : "unknown";
  return { sha, state, conflict, names };
}
