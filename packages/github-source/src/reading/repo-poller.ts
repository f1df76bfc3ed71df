import { isDeepStrictEqual } from "node:util";
import type { Intake } from "@superagent/engine";
import {
  type Admission,
  EditReader,
  EventReader,
  eventShape,
  FollowedThreads,
  issueShape,
  nullIfGone,
  type PendingEvent,
  resolveAll,
} from "@superagent/forge";
import * as z from "zod";
import type { GitHubRepo } from "../api/repo.ts";
import { listedCommentShape, listedInlineCommentShape } from "../api/shapes.ts";
import { Listing, OVERLAP_MS, type Scan } from "./listing.ts";

/** How often all listings are read while the issue listing shows no change. */
const FULL_READ_MS = 60_000;
/** One listing can lag behind another, so after a change all are read every tick for a while. */
const FAST_POLL_MS = 30_000;

const positionShape = z.object({
  /** When polling began. What is older starts nothing (S-7), nor do the ids in `history`, which the first poll found. */
  firstLook: z.number(),
  history: z.array(z.string()),
  listings: z.object({ issues: z.number(), comments: z.number(), inline: z.number(), events: z.number() }),
  /** Pull requests whose reviews must be read, with when each last changed. Reviews have no listing of their own. */
  touched: z.record(z.string(), z.number()),
});
type Position = z.infer<typeof positionShape>;

/** Polls one watched repository. */
export class RepoPoller {
  private readonly issues = new Listing(z.array(issueShape), (issue) => issue.updated_at);
  private readonly comments = new Listing(z.array(listedCommentShape), (comment) => comment.updated_at);
  private readonly inline = new Listing(z.array(listedInlineCommentShape), (comment) => comment.updated_at);
  private readonly events = new Listing(z.array(eventShape), (event) => event.created_at);
  private readonly followed: FollowedThreads;
  private readonly reviewsReadAt = new Map<number, number>();
  private fullReadAt = 0;
  private changedAt = 0;

  constructor(
    private readonly repo: GitHubRepo,
    private readonly admission: Admission,
  ) {
    this.followed = new FollowedThreads(repo);
  }

  /** Makes the next poll read everything. */
  forceFullPoll(): void {
    this.changedAt = this.repo.now();
    this.followed.expedite();
  }

  async poll(intake: Intake, signal: AbortSignal): Promise<void> {
    const errors: unknown[] = [];
    await this.repo.retryIfRenamed(() => this.readListings(intake, errors, signal), signal);
    await this.followed.poll(intake, errors, signal);
    if (errors.length > 0) throw errors[0];
  }

  private async readListings(intake: Intake, errors: unknown[], signal: AbortSignal): Promise<void> {
    const { repo } = this;
    const key = `github:${repo.id}`;
    const saved = positionShape.optional().parse(intake.position(key));
    const position = structuredClone(saved) ?? firstPosition(Math.floor(repo.now() / 1000) * 1000 - 1000);
    const scan = <T>(listing: Listing<T>, name: keyof Position["listings"], path: string) =>
      listing.scan(repo.client, repo.path(path), position.listings[name], signal);

    const issues = await scan(this.issues, "issues", "/issues?state=all&sort=updated&direction=desc");
    const now = repo.now();
    if (issues.changed) this.changedAt = now;
    if (now - this.changedAt > FAST_POLL_MS && now - this.fullReadAt < FULL_READ_MS) return;
    const [comments, inline, events] = await Promise.all([
      scan(this.comments, "comments", "/issues/comments?sort=updated&direction=desc"),
      scan(this.inline, "inline", "/pulls/comments?sort=updated&direction=desc"),
      scan(this.events, "events", "/issues/events"),
    ]);

    const reader = new EventReader(repo, this.admission, signal);
    const isNew = ({ id, at }: Pick<PendingEvent, "id" | "at">) =>
      at >= position.firstLook && !position.history.includes(id) && !intake.seen(id);
    const since = Math.max(position.firstLook, position.listings.issues - OVERLAP_MS);
    const edits = new EditReader({ repo, admission: this.admission, events: reader, intake, isNew, since, signal });
    const touch = (number: number, at: number): void => {
      if (at >= position.firstLook && at > (position.touched[number] ?? 0)) position.touched[number] = at;
    };
    for (const issue of issues.items) reader.cacheIssue(issue);
    for (const { number } of issues.items) this.followed.markChanged(number);
    for (const issue of issues.items) if (issue.pull_request) touch(issue.number, issue.updated_at);
    for (const comment of inline.items) touch(comment.pull_request_url, comment.updated_at);
    const found = [
      ...issues.items.flatMap((issue) => reader.opened(issue)),
      ...comments.items.flatMap((comment) => reader.comment(comment.issue_url, comment)),
      ...events.items.flatMap((event) => reader.event(event)),
      ...issues.items.flatMap((issue) => edits.issue(issue)),
      ...comments.items.flatMap((comment) => edits.comment(comment.issue_url, comment)),
      ...inline.items.flatMap((comment) => edits.comment(comment.pull_request_url, comment)),
    ].filter(isNew);
    // A comment can show before its issue does, and must not overtake it.
    for (const number of new Set(found.map(({ number }) => number))) {
      const issue = await reader.issue(number).catch(() => null);
      if (issue) found.push(...reader.opened(issue).filter(isNew));
    }

    const settled: number[] = [];
    for (const [number, at] of Object.entries(position.touched).map(([key, at]) => [Number(key), at] as const)) {
      const isFresh = (saved?.touched[number] ?? 0) < at || now - at < FAST_POLL_MS;
      if (!isFresh && now - (this.reviewsReadAt.get(number) ?? 0) < FULL_READ_MS) continue;
      try {
        const reviews = await reader.reviews(number, (review) => edits.review(number, review)).catch(nullIfGone);
        found.push(...(reviews ?? []).filter(isNew));
        this.reviewsReadAt.set(number, now);
        if (now - at > OVERLAP_MS) settled.push(number);
      } catch (error) {
        errors.push(error);
      }
    }

    if (!saved) position.history = found.splice(0).map(({ id }) => id);
    const { facts, held, error } = await resolveAll(found);
    const scans = Object.entries({ issues, comments, inline, events }) as [keyof Position["listings"], Scan<unknown>][];
    if (held.size > 0) errors.push(error);
    else for (const [name, { position: next }] of scans) position.listings[name] = next;
    for (const number of [...settled, ...held]) this.reviewsReadAt.delete(number);
    for (const number of settled) if (!held.has(number)) delete position.touched[number];

    const positions = { ...edits.positions, ...(!isDeepStrictEqual(position, saved) && { [key]: position }) };
    if (facts.length > 0 || Object.keys(positions).length > 0) intake.commit(facts, positions);
    if (held.size === 0) for (const [, { accept }] of scans) accept();
    if (errors.length === 0) this.fullReadAt = now;
  }
}

function firstPosition(at: number): Position {
  return { firstLook: at, history: [], listings: { issues: at, comments: at, inline: at, events: at }, touched: {} };
}
