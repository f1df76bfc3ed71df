/** Reads a pull request's checks and conflicts (S-29). */
import { type CheckNames, type CheckReading, checkNamesSchema, type FailedCheck, STEADY_MS } from "@superagent/engine";
import { digestOf } from "../digest.ts";
import type { Check, Repo } from "../repo.ts";
import type { Pull } from "../shapes.ts";
import { visibleLine } from "../text/invisible.ts";
import { type CheckOutput, readOutput } from "./logs.ts";
import { newestOf, type Outcome, outcomeOf, showsTimeout } from "./outcomes.ts";

/** A failure waits at most this long for the checks that still run, so that several can go in one message. */
const HOLD_MS = 100_000;
const MAX_LOGS = 10;
const MAX_CANCELLED_READ = 30;
const REREAD_PARTIAL_MS = 5 * 60_000;

interface Result {
  check: Check;
  outcome: Outcome;
}

export interface CheckLook {
  digest: string;
  /** A check or the forge is still at work, or none has begun. */
  isOpen: boolean;
  /** The reading then depends on the base's checks too. */
  hasFailures: boolean;
  /** When the reading will differ though nothing changes on the forge; Infinity if never. */
  changesAt: number;
  /** Fetches the failures' output, which only a reading that is new needs. */
  reading(): Promise<CheckReading>;
}

/** Lasts for one commit of one pull request. */
export class CheckReader {
  private readonly outputs = new Map<string, CheckOutput & { at: number }>();
  private steady = { names: "", since: 0 };
  /** Since when each failure may have been there: the look before the one that found it. */
  private readonly failedSince = new Map<string, number>();
  private lookedAt: number | undefined;

  constructor(
    private readonly repo: Repo,
    readonly sha: string,
  ) {}

  /** With `holdMs` of 0, no failure waits for the other checks. */
  async look(pull: Pull, signal: AbortSignal, holdMs = HOLD_MS): Promise<CheckLook> {
    const { sha } = this;
    const results = await this.results(sha, signal);
    const allFailed = results.flatMap(({ check, outcome }) => (outcome === "failed" ? check : []));
    const shared = await this.failedOnBase(allFailed, pull, signal);
    const failed = allFailed.filter((check) => !shared.has(check));
    const nameOf = namer(results.map(({ check }) => check));
    const names: CheckNames = checkNamesSchema.parse({});
    for (const { check, outcome } of results) names[shared.has(check) ? "failedOnBase" : outcome].push(nameOf(check));
    for (const list of Object.values(names)) list.sort();

    const now = this.repo.now();
    if (digestOf(names) !== this.steady.names) this.steady = { names: digestOf(names), since: now };
    const steadyMs = now - this.steady.since;
    const limits = Object.values(STEADY_MS).filter((ms) => ms !== STEADY_MS.stuck || names.running.length > 0);
    const nextSteadyMs = Math.min(...limits.filter((ms) => ms > steadyMs));
    for (const { id } of failed) if (!this.failedSince.has(id)) this.failedSince.set(id, this.lookedAt ?? now);
    this.lookedAt = now;
    const base = pull.base.ref;
    const conflict = pull.mergeable === false;
    const mayConflict = typeof pull.mergeable !== "boolean";
    const heldUntil = Math.min(...failed.map(({ id }) => (this.failedSince.get(id) ?? now) + holdMs));
    // Checks do not start on a pull request that conflicts, so a conflict waits for none.
    const isHeld = failed.length > 0 && names.running.length > 0 && !conflict && now < heldUntil;

    const digest = digestOf([sha, base, names, pull.mergeable, isHeld, nextSteadyMs]);
    return {
      digest,
      isOpen: names.running.length > 0 || results.length === 0 || mayConflict,
      hasFailures: allFailed.length > 0,
      changesAt: Math.min(this.steady.since + nextSteadyMs, isHeld ? heldUntil : Infinity),
      reading: async () => {
        const failures = await this.describe(isHeld ? [] : failed, nameOf, signal);
        return { sha, failures, conflict, all: { names, base, mayConflict, steadyMs, digest } };
      },
    };
  }

  private async results(ref: string, signal: AbortSignal, isWanted = (_: Check) => true): Promise<Result[]> {
    const checks = newestOf(await this.repo.checks(ref, signal)).filter(isWanted);
    const results = checks.map((check) => ({ check, outcome: outcomeOf(check) }));
    const cancelled = results.filter(({ check }) => check.conclusion === "cancelled");
    for (const result of cancelled.slice(0, MAX_CANCELLED_READ)) {
      if (showsTimeout((await this.output(result.check, signal)).text)) result.outcome = "failed";
    }
    return results;
  }

  /** Where the base's tip has no result yet, as just after a merge, the commit that the pull request was last compared with decides. */
  private async failedOnBase(failed: Check[], { base }: Pull, signal: AbortSignal): Promise<Set<Check>> {
    const shared = new Set<Check>();
    let undecided = failed;
    for (const ref of [`heads/${base.ref}`, base.sha]) {
      if (undecided.length === 0) break;
      const onBase = await this.results(ref, signal, (theirs) => failed.some((ours) => isSameCheck(ours, theirs)));
      const has = (check: Check, outcome: Outcome) =>
        onBase.some((result) => result.outcome === outcome && isSameCheck(check, result.check));
      for (const check of undecided) if (has(check, "failed")) shared.add(check);
      undecided = undecided.filter((check) => !shared.has(check) && !has(check, "passed"));
    }
    return shared;
  }

  private async output(check: Check, signal: AbortSignal): Promise<CheckOutput> {
    const now = this.repo.now();
    const known = this.outputs.get(check.id);
    if (known && (!known.isPartial || now - known.at < REREAD_PARTIAL_MS)) return known;
    const output = await readOutput(this.repo, check, signal);
    this.outputs.set(check.id, { ...output, at: now });
    return output;
  }

  private async describe(
    failed: Check[],
    nameOf: (check: Check) => string,
    signal: AbortSignal,
  ): Promise<FailedCheck[]> {
    const failures: FailedCheck[] = [];
    for (const check of failed) {
      const output = failures.length < MAX_LOGS ? await this.output(check, signal) : null;
      const log = output?.text ?? "(Left out: too many checks failed.)";
      failures.push({ name: nameOf(check), url: visibleLine(check.url), log, logFile: output?.logFile });
    }
    return failures;
  }
}

function isSameCheck(a: Check, b: Check): boolean {
  return a.name === b.name && (a.workflow === b.workflow || !a.workflow || !b.workflow);
}

/** The same name can belong to several workflows, which are then named too. */
function namer(checks: Check[]): (check: Check) => string {
  const workflows = new Map<string, Set<string>>();
  for (const { name, workflow } of checks)
    workflows.set(name, (workflows.get(name) ?? new Set<string>()).add(workflow));
  return ({ name, workflow }) =>
    visibleLine(workflow && (workflows.get(name)?.size ?? 0) > 1 ? `${name} (${workflow.split("/").at(-1)})` : name);
}
