/** What each status and conclusion of a check means (S-29). */
import type { CheckOutcome } from "@superagent/engine";
import type { Check } from "../repo.ts";

export type Outcome = Exclude<CheckOutcome, "failedOnBase">;

/** By conclusion, or by status until there is one. A commit status's state is its conclusion. */
export const OUTCOMES: Record<string, Outcome> = {
  success: "passed",

  failure: "failed",
  error: "failed",
  timed_out: "failed",
  startup_failure: "failed",

  requested: "running",
  queued: "running",
  pending: "running",
  in_progress: "running",

  waiting: "waiting",
  action_required: "waiting",

  // Actions also reports a job that ran out of time as `cancelled`: see `showsTimeout`.
  cancelled: "inconclusive",
  stale: "inconclusive",
  completed: "inconclusive",

  skipped: "skipped",
  neutral: "skipped",
  // Gitea's. It blocks nothing, and proves nothing.
  warning: "skipped",
};

/** A commit status has one state, `pending`, both for work and for waiting, so only its words tell them apart. */
const ASKS_FOR_PERSON =
  /approv|authori[sz]|on hold|manual|not signed|(awaiting|waiting for|needs|requires) (an? )?review/i;

/** A value that is not in the table proves nothing. */
export function outcomeOf({ status, conclusion, name, summary }: Check): Outcome {
  const value = conclusion ?? status;
  if (value === "pending" && ASKS_FOR_PERSON.test(`${name} ${summary}`)) return "waiting";
  return (Object.hasOwn(OUTCOMES, value) && OUTCOMES[value]) || "inconclusive";
}

/** Whether a cancelled job's annotations or log say that it ran out of time. */
export function showsTimeout(text: string): boolean {
  return /has exceeded the maximum execution time/i.test(text);
}

/**
 * Leaves out what a newer run of the same workflow has replaced. A skipped job replaces no result, and a cancelled one is
 * replaced whatever the newer run calls its jobs, since a matrix that never started keeps its unexpanded name.
 */
export function newestOf(checks: Check[]): Check[] {
  const newest = new Map<string, number>();
  const runKey = ({ workflow, event }: Check) => JSON.stringify([workflow, event]);
  const jobKey = (check: Check) => runKey(check) + check.name;
  for (const check of checks) {
    if (!check.workflow || outcomeOf(check) === "skipped") continue;
    for (const key of [runKey(check), jobKey(check)]) newest.set(key, Math.max(check.suite, newest.get(key) ?? 0));
  }
  return checks.filter((check) => {
    const key = outcomeOf(check) === "inconclusive" ? runKey(check) : jobKey(check);
    return check.suite >= (newest.get(key) ?? 0);
  });
}
