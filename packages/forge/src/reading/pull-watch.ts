import type { Intake, SourceFact } from "@superagent/engine";
import { type Repo, stateOf, threadOf } from "../repo.ts";
import { readChecks } from "./checks.ts";

const SLOW_POLL_MS = 60_000;
/** After a new commit, its checks are read every tick for at most this long. */
const FAST_POLL_MS = 30 * 60_000;
/** A green commit resets the count of rounds of fixes, so it must stay green this long: another check may yet appear. */
const GREEN_AFTER_MS = 5 * 60_000;

/** Reads one followed pull request's state and checks: often while they are open, and otherwise seldom. */
export class PullWatch {
  dueAt = 0;
  private head = { sha: "", since: 0 };
  private pendingAt = 0;

  constructor(readonly number: number) {}

  async read(repo: Repo, intake: Intake, signal: AbortSignal): Promise<SourceFact[]> {
    const pull = await repo.pull(this.number, signal);
    const thread = threadOf(repo, pull);
    const now = repo.now();
    const how = stateOf(pull);
    if (how !== "open") {
      this.dueAt = now + SLOW_POLL_MS;
      const at = pull.closed_at ?? now;
      return [{ id: `${how}:${thread.id}:${at}`, type: "closed", thread, how, at }];
    }
    if (pull.head.sha !== this.head.sha) this.head = { sha: pull.head.sha, since: now };
    const { state, fact } = await readChecks(repo, pull, (id) => intake.seen(id), signal);
    const isGood = fact?.type === "checked" && !fact.conflict && fact.failures.length === 0;
    if (!isGood) this.pendingAt = now;
    const quietFor = now - Math.max(this.head.since, this.pendingAt);
    const pollFast = now - this.head.since < (state === "open" ? FAST_POLL_MS : GREEN_AFTER_MS);
    this.dueAt = pollFast ? now : now + SLOW_POLL_MS;
    return fact && (!isGood || quietFor >= GREEN_AFTER_MS) ? [fact] : [];
  }
}
