import type { SourceFact } from "@superagent/engine";
import { CheckReader } from "../checks/reader.ts";
import { type Repo, stateOf, threadOf } from "../repo.ts";
import type { Pull } from "../shapes.ts";

const SLOW_POLL_MS = 60_000;
/** After a new commit, its checks are read every tick for this long: while some are open, and in any case. */
const FAST_WHILE_OPEN_MS = 30 * 60_000;
const FAST_POLL_MS = 5 * 60_000;

/** Ways in which a source can save the requests of a `PullWatch`. */
export interface PullShortcuts {
  /** The pull request, if it is known without a request of its own. */
  pull: Pull | undefined;
  /** Whether its checks are still as `saveChecks` found them, perhaps before a restart. `checked` is their reading's digest. */
  areChecksAsSaved(pull: Pull, checked: string): Promise<boolean>;
  saveChecks(pull: Pull, checked: string): void;
}

/** Reads one followed pull request's state and checks: often while they are open, and otherwise seldom. */
export class PullWatch {
  dueAt = 0;
  private checks: CheckReader | undefined;
  private changedAt = 0;
  /** The digest of the reading that the ticket has. */
  private checked: string | undefined;

  constructor(readonly number: number) {}

  /** A ticket drops its reading when it publishes, and a new commit may then follow at once. */
  ticketHas(checked: string | undefined, now: number): void {
    if (checked === undefined && this.checked !== undefined) {
      this.dueAt = Math.min(this.dueAt, now);
      this.changedAt = now;
    }
    this.checked = checked;
  }

  async read(repo: Repo, signal: AbortSignal, shortcuts?: PullShortcuts): Promise<SourceFact[]> {
    const pull = shortcuts?.pull ?? (await repo.pull(this.number, signal));
    const thread = threadOf(repo, pull);
    const now = repo.now();
    const how = stateOf(pull);
    if (how !== "open") {
      this.dueAt = now + SLOW_POLL_MS;
      const at = pull.closed_at ?? now;
      return [{ id: `${how}:${thread.id}:${at}`, type: "closed", thread, how, at }];
    }
    if (!this.checks && this.checked && (await shortcuts?.areChecksAsSaved(pull, this.checked))) {
      this.dueAt = now + SLOW_POLL_MS;
      return [];
    }
    if (this.checks?.sha !== pull.head.sha) {
      this.checks = new CheckReader(repo, pull.head.sha);
      this.changedAt = now;
    }
    const { digest, isOpen, hasFailures, changesAt, reading } = await this.checks.look(pull, signal);
    const isFast = now - this.changedAt < (isOpen ? FAST_WHILE_OPEN_MS : FAST_POLL_MS);
    const facts: SourceFact[] = [];
    // Checks can return to an earlier state, so the id has the time too.
    if (digest !== this.checked)
      facts.push({ id: `checked:${thread.id}:${now}:${digest}`, type: "checked", thread, ...(await reading()) });
    this.dueAt = isFast ? now : Math.min(changesAt, now + SLOW_POLL_MS);
    this.checked = digest;
    if (!hasFailures && changesAt === Infinity) shortcuts?.saveChecks(pull, digest);
    return facts;
  }
}
