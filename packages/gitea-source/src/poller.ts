import { isDeepStrictEqual } from "node:util";
import type { Intake } from "@superagent/engine";
import {
  type Admission,
  type Delivery,
  EditReader,
  EventReader,
  FollowedThreads,
  firstLookAt,
  firstLookShape,
  type Issue,
  isoTime,
  newSince,
  nullIfGone,
  type PendingEvent,
  resolveAll,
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
    const saved = positionShape.optional().parse(intake.position(repo.id));
    const first = firstLookAt(began);
    const position = { ...first, readUntil: first.firstLook, ...saved };
    const since = Math.max(position.firstLook, position.readUntil - OVERLAP_MS);
    const isNew = newSince(position, intake);

    // Comments come first, so that the thread of each is in the listing too. An edit of one shows only here.
    const comments = await repo.client.list(
      repo.path(`/issues/comments?since=${isoTime(since)}`),
      commentShape,
      signal,
    );
    const issues = await repo.issuesSince(since, signal);
    const reader = new EventReader(repo, admission, signal);
    const edits = new EditReader({ repo, admission, events: reader, intake, isNew, since, signal });
    const positions: Record<string, unknown> = {};
    const found: PendingEvent[] = [];
    const unread = new Set<number>();
    const attempt = async (number: number, read: Promise<PendingEvent[]>) => {
      try {
        found.push(...((await read.catch(nullIfGone)) ?? []));
      } catch (error) {
        errors.push(error);
        unread.add(number);
      }
    };
    const pulls = new Set(this.pullsDue(intake));
    for (const issue of issues) {
      const { number } = issue;
      reader.cacheIssue(issue);
      Object.assign(positions, this.seeDescription(issue, intake));
      found.push(...reader.opened(issue), ...edits.issue(issue));
      if (!intake.awaited && this.settled.get(number) === issue.updated_at) continue;
      // Events and reviews have no listing for a whole repository, but each moves its thread's `updated_at`.
      await attempt(number, this.readEvents(issue, reader, since, signal));
      if (issue.pull_request) pulls.add(number);
    }
    for (const number of pulls) await attempt(number, this.readReviews(number, reader, edits, signal));
    for (const comment of comments) {
      const number = Number(/\/(\d+)#[^/]*$/.exec(comment.html_url)?.[1]);
      if (number) found.push(...reader.comment(number, comment), ...edits.comment(number, comment));
    }

    // Nothing may overtake an event or a review that could not be read.
    const fresh = found.filter((event) => isNew(event) && !unread.has(event.number));
    if (!saved) position.history = fresh.splice(0).map(({ id }) => id);
    const { facts, held, error } = await resolveAll(fresh);
    if (held.size > 0) errors.push(error);
    const behind = new Set([...held, ...unread]);
    const newest = [...issues, ...comments].reduce((latest, { updated_at }) => Math.max(latest, updated_at), 0);
    if (behind.size === 0)
      position.readUntil = Math.max(position.readUntil, Math.min(newest + 2 * OVERLAP_MS, floorToMinute(began)));
    Object.assign(positions, edits.positions, !isDeepStrictEqual(position, saved) && { [repo.id]: position });
    if (facts.length > 0 || Object.keys(positions).length > 0) intake.commit(facts, positions);

    const done = issues.filter(({ number, updated_at }) => !behind.has(number) && began - updated_at >= SETTLE_MS);
    this.settled = new Map(done.map(({ number, updated_at }) => [number, updated_at]));
    intake.caughtUp?.([...behind].map((number) => `${repo.id}#${number}`));
  }

  /** Gives the position to save, if it has changed. */
  private seeDescription(issue: Issue, intake: Intake): Record<string, unknown> {
    const key = `description:${this.repo.id}#${issue.number}`;
    const before = seenShape.optional().parse(intake.position(key));
    const seen = see(issue, before);
    this.repo.seen.set(issue.number, seen);
    return seen === before ? {} : { [key]: seen };
  }

  private pullsDue(intake: Intake): number[] {
    if (this.repo.now() - this.reviewsReadAt < REVIEWS_MS) return [];
    this.reviewsReadAt = this.repo.now();
    const followed = intake.followed().map(({ thread }) => thread);
    return followed.flatMap(({ repo, kind, number }) => (repo === this.repo.id && kind === "pull" ? number : []));
  }

  private async readEvents(issue: Issue, reader: EventReader, since: number, signal: AbortSignal) {
    const events = (await this.repo.timeline(issue.number, signal, since)).flatMap(eventOf);
    return events.flatMap((event) => reader.event({ ...event, issue }));
  }

  private async readReviews(number: number, reader: EventReader, edits: EditReader, signal: AbortSignal) {
    const { reviews, comments } = await readReviews(this.repo, number, signal);
    return [
      ...reviews.flatMap((review) => [...reader.review(number, review), ...edits.review(number, review)]),
      ...comments.flatMap((comment) => edits.comment(number, comment)),
    ];
  }
}

/** So that the position is written once a minute at most. */
function floorToMinute(time: number): number {
  return time - (time % 60_000);
}
