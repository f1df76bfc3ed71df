import type { Intake, SourceFact } from "@superagent/engine";
import { nullIfGone } from "../errors.ts";
import { isThreadOf, type Repo } from "../repo.ts";
import type { Pull } from "../shapes.ts";
import { type PullShortcuts, PullWatch } from "./pull-watch.ts";

/** No listing shows a deletion, so each live thread is read this often. */
const THREAD_CHECK_MS = 10 * 60_000;
const FIRST_THREAD_CHECK_MS = 60_000;
/** Keeps a poll short, and under the forge's limit on requests a minute, however much is followed. */
const MAX_READS_PER_POLL = 12;

/** Ways in which a source can save requests. See `PullShortcuts` too. */
export interface Shortcuts {
  pull(number: number): Pull | undefined;
  /** True if the thread is known to exist and to be open. */
  isOpen(number: number): boolean;
  /** While it is false, a poll reads only the one pull request and the one thread that have waited longest. */
  hasSpare(): boolean;
  areChecksAsSaved(intake: Intake, pull: Pull, checked: string, signal: AbortSignal): Promise<boolean>;
  saveChecks(intake: Intake, pull: Pull, checked: string): void;
  /** The pull request is no longer followed. */
  forget(intake: Intake, number: number): void;
}

/** Reads what listings do not show of one repository's live tickets: checks, conflicts and deleted threads. */
export class FollowedThreads {
  private readonly watches = new Map<number, PullWatch>();
  private threadsReadAt = new Map<number, number>();

  constructor(
    private readonly repo: Repo,
    private readonly shortcuts?: Shortcuts,
  ) {}

  /** Makes every followed pull request due at the next poll. */
  expedite(): void {
    const now = this.repo.now();
    for (const watch of this.watches.values()) watch.dueAt = Math.min(watch.dueAt, now);
  }

  /** After a change the thread's ETag is stale, so its next read costs quota. Make it soon, so that an idle hour costs none. */
  markChanged(number: number): void {
    this.threadsReadAt.delete(number);
  }

  /** A thread that cannot be read adds to `errors`, and the others are still read. */
  async poll(intake: Intake, errors: unknown[], signal: AbortSignal): Promise<void> {
    const { repo, watches, shortcuts } = this;
    const now = repo.now();
    const followed = intake.followed().filter(({ thread }) => isThreadOf(repo, thread));
    const bound = new Set(followed.flatMap(({ thread, bound }) => (bound ? thread.number : [])));
    for (const number of [...watches.keys()].filter((one) => !bound.has(one))) {
      shortcuts?.forget(intake, number);
      watches.delete(number);
    }
    for (const number of bound) if (!watches.has(number)) watches.set(number, new PullWatch(number));
    for (const { thread, bound, checked } of followed) if (bound) watches.get(thread.number)?.ticketHas(checked, now);
    this.threadsReadAt = new Map(
      followed.map(({ thread: { number } }) => [
        number,
        this.threadsReadAt.get(number) ?? now - THREAD_CHECK_MS + FIRST_THREAD_CHECK_MS,
      ]),
    );

    const attempt = async (read: () => Promise<SourceFact[]>): Promise<void> => {
      try {
        const facts = (await read()).filter(({ id }) => !intake.seen(id));
        if (facts.length > 0) intake.commit(facts, {});
      } catch (error) {
        errors.push(error);
      }
    };
    const due = [...watches.values()].filter(({ dueAt }) => dueAt <= now + 1000).sort((a, b) => a.dueAt - b.dueAt);
    for (const watch of due.slice(0, MAX_READS_PER_POLL)) {
      // One that fails goes to the back of the queue.
      watch.dueAt = now;
      const forPull: PullShortcuts | undefined = shortcuts && {
        pull: shortcuts.pull(watch.number),
        areChecksAsSaved: (pull, checked) => shortcuts.areChecksAsSaved(intake, pull, checked, signal),
        saveChecks: (pull, checked) => shortcuts.saveChecks(intake, pull, checked),
      };
      await attempt(async () => (await watch.read(repo, signal, forPull).catch(nullIfGone)) ?? []);
      if (shortcuts?.hasSpare() === false) break;
    }

    const stale = followed.filter(
      ({ thread }) =>
        now - (this.threadsReadAt.get(thread.number) ?? now) >= THREAD_CHECK_MS && !shortcuts?.isOpen(thread.number),
    );
    for (const { thread } of stale.slice(0, MAX_READS_PER_POLL)) {
      this.threadsReadAt.set(thread.number, now);
      await attempt(async () => {
        const issue = await repo.issue(thread.number, signal);
        if (!issue) return [{ id: `deleted:${thread.id}`, type: "closed", thread, how: "deleted", at: repo.now() }];
        if (issue.state !== "closed" || !issue.closed_at) return [];
        const how = issue.pull_request?.merged_at ? "merged" : "closed";
        const { closed_at: at, state_reason: reason } = issue;
        return [
          { id: `${how}:${thread.id}:${at}`, type: "closed", thread, how, at, isCompleted: reason === "completed" },
        ];
      });
      if (shortcuts?.hasSpare() === false) break;
    }
  }
}
