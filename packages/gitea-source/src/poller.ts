import type { Intake } from "@superagent/engine";
import {
  type Admission,
  type Delivery,
  FollowedThreads,
  firstLookShape,
  type Issue,
  isoTime,
  nullIfGone,
  Poll,
  type PositionFormat,
} from "@superagent/forge";
import * as z from "zod";
import { see, seenShape } from "./edits.ts";
import type { GiteaRepo } from "./repo.ts";
import { readReviews } from "./reviews.ts";
import { commentShape, eventOf } from "./shapes.ts";

/** Each read goes back this far past its position, since a change is stamped before its transaction ends. */
const OVERLAP_MS = 60_000;
/** Times are whole seconds, and a merge is several writes. So a thread is read again until its last change is this old. */
const SETTLE_MS = 3000;

/** No listing shows an edit of a review or of an inline comment, so those of live tickets are read this often. */
const REVIEWS_MS = 60_000;

const positionShape = firstLookShape.extend({
  /** All that changed before this is saved. */
  readUntil: z.number(),
});
type Position = z.infer<typeof positionShape>;

const POSITION: PositionFormat<Position> = {
  key: ({ id }) => id,
  shape: positionShape,
  first: (look) => ({ ...look, readUntil: look.firstLook }),
  since: ({ readUntil }) => readUntil - OVERLAP_MS,
};

/** Polls one watched repository: first for what people wrote, and then for the state of its live tickets. */
export class RepoPoller {
  private readonly followed: FollowedThreads;
  /** The `updated_at` of each listed thread whose events and reviews are saved up to it. */
  private settled = new Map<number, number>();

  private reviewsReadAt = 0;

  constructor(
    readonly repo: GiteaRepo,
    private readonly admission: Admission,
  ) {
    this.followed = new FollowedThreads(repo);
  }

  wake(about: Delivery["about"]): void {
    if (about === "other") this.followed.expedite();
  }

  async poll(intake: Intake, signal: AbortSignal): Promise<void> {
    const errors: unknown[] = [];
    await this.repo.retryIfRenamed(() => this.readWords(intake, errors, signal), signal);
    await this.followed.poll(intake, errors, signal);
    if (errors.length > 0) throw errors[0];
  }

  private async readWords(intake: Intake, errors: unknown[], signal: AbortSignal): Promise<void> {
    const { repo, admission } = this;
    const began = repo.now();
    const poll = new Poll({ repo, admission, intake, errors, signal }, POSITION);
    const { position, since } = poll;

    // Comments come first, so that the thread of each is in the listing too. An edit of one shows only here.
    const comments = await repo.list(`/issues/comments?since=${isoTime(since)}`, commentShape, signal);
    const issues = await repo.issuesSince(since, signal);
    // Nothing may overtake an event or a review that could not be read.
    const unread = new Set<number>();
    const attempt = (number: number, read: Promise<void>) =>
      read.catch(nullIfGone).catch((error: unknown) => {
        errors.push(error);
        unread.add(number);
      });
    const pulls = new Set(this.pullsDue(intake));
    for (const issue of issues) {
      const { number } = issue;
      this.seeDescription(poll, issue, intake);
      poll.addIssue(issue);
      if (!intake.awaited && this.settled.get(number) === issue.updated_at) continue;
      // Events and reviews have no listing for a whole repository, but each moves its thread's `updated_at`.
      await attempt(number, this.addEvents(poll, issue, signal));
      if (issue.pull_request) pulls.add(number);
    }
    for (const number of pulls) await attempt(number, this.addReviews(poll, number, signal));
    for (const comment of comments) {
      const number = Number(/\/(\d+)#[^/]*$/.exec(comment.html_url)?.[1]);
      if (number) poll.addComment(number, comment);
    }

    const newest = [...issues, ...comments].reduce((latest, { updated_at }) => Math.max(latest, updated_at), 0);
    const readUntil = Math.min(newest + 2 * OVERLAP_MS, floorToMinute(began));
    const held = await poll.save(({ size }) => {
      if (size === 0) position.readUntil = Math.max(position.readUntil, readUntil);
    }, unread);
    const done = issues.filter(({ number, updated_at }) => !held.has(number) && began - updated_at >= SETTLE_MS);
    this.settled = new Map(done.map(({ number, updated_at }) => [number, updated_at]));
    poll.caughtUp(held);
  }

  private seeDescription(poll: Poll<Position>, issue: Issue, intake: Intake): void {
    const key = `description:${this.repo.id}#${issue.number}`;
    const before = seenShape.optional().parse(intake.position(key));
    const seen = see(issue, before);
    this.repo.seen.set(issue.number, seen);
    if (seen !== before) poll.positions[key] = seen;
  }

  private pullsDue(intake: Intake): number[] {
    if (this.repo.now() - this.reviewsReadAt < REVIEWS_MS) return [];
    this.reviewsReadAt = this.repo.now();
    const followed = intake.followed().map(({ thread }) => thread);
    return followed.flatMap(({ repo, kind, number }) => (repo === this.repo.id && kind === "pull" ? number : []));
  }

  private async addEvents(poll: Poll<Position>, issue: Issue, signal: AbortSignal): Promise<void> {
    const timeline = await this.repo.timeline(issue.number, signal, poll.since);
    for (const event of timeline.flatMap(eventOf)) poll.add(poll.events.event({ ...event, issue }));
  }

  private async addReviews(poll: Poll<Position>, number: number, signal: AbortSignal): Promise<void> {
    const { reviews, comments } = await readReviews(this.repo, number, signal);
    for (const review of reviews) poll.add(poll.eventsOfReview(number, review));
    for (const comment of comments) poll.add(poll.edits.comment(number, comment));
  }
}

/** So that the position is written once a minute at most. */
function floorToMinute(time: number): number {
  return time - (time % 60_000);
}
