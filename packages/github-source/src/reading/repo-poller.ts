import type { Intake, SourceFact } from "@superagent/engine";
import * as z from "zod";
import { nullIfGone } from "../api/client.ts";
import type { Repo } from "../api/repo.ts";
import { eventShape, inlineShape, issueCommentShape, issueShape } from "../api/shapes.ts";
import type { Admission } from "./admission.ts";
import { Listing, OVERLAP_MS, type Scan } from "./listing.ts";
import { PullWatch, sightReviews } from "./pull-watch.ts";
import { resolveAll, type Sighting, Sightings } from "./sightings.ts";

const FULL_READ_MS = 60_000;
/** One listing can lag behind another, so after a change all are read every tick for a while. */
const LIVELY_MS = 30_000;
const THREAD_CHECK_MS = 10 * 60_000;
/** Keeps a poll short, and under GitHub's limit on requests a minute, however much is followed. */
const READS_A_TICK = 12;

const positionShape = z.object({
  /** What is older is history (S-7), and so are these ids from the same moment. */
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
  private readonly comments = new Listing(z.array(issueCommentShape), (comment) => comment.created_at);
  private readonly inline = new Listing(z.array(inlineShape), (comment) => comment.updated_at);
  private readonly events = new Listing(z.array(eventShape), (event) => event.created_at);
  private readonly watches = new Map<number, PullWatch>();
  private readonly reviewsReadAt = new Map<number, number>();
  private threadsReadAt = new Map<number, number>();
  private fullReadAt = 0;
  private changedAt = 0;

  constructor(
    private readonly repo: Repo,
    private readonly admission: Admission,
  ) {}

  /** Makes the next poll read everything. */
  hurry(): void {
    this.changedAt = this.repo.client.now();
    for (const watch of this.watches.values()) watch.dueAt = Math.min(watch.dueAt, this.changedAt);
  }

  async poll(intake: Intake, signal: AbortSignal): Promise<void> {
    const errors: unknown[] = [];
    await this.repo.following(() => this.readListings(intake, errors, signal), signal);
    await this.readFollowed(intake, errors, signal);
    if (errors.length > 0) throw errors[0];
  }

  private async readListings(intake: Intake, errors: unknown[], signal: AbortSignal): Promise<void> {
    const { repo } = this;
    const key = `github:${repo.id}`;
    const saved = positionShape.optional().parse(intake.position(key));
    const position = structuredClone(saved) ?? firstPosition(Math.floor(repo.client.now() / 1000) * 1000 - 1000);
    const scan = <T>(listing: Listing<T>, name: keyof Position["listings"], path: string) =>
      listing.scan(repo.client, repo.path(path), position.listings[name], signal);

    const issues = await scan(this.issues, "issues", "/issues?state=all&sort=updated&direction=desc");
    const now = repo.client.now();
    if (issues.changed) this.changedAt = now;
    if (now - this.changedAt > LIVELY_MS && now - this.fullReadAt < FULL_READ_MS) return;
    const [comments, inline, events] = await Promise.all([
      scan(this.comments, "comments", "/issues/comments?sort=created&direction=desc"),
      scan(this.inline, "inline", "/pulls/comments?sort=updated&direction=desc"),
      scan(this.events, "events", "/issues/events"),
    ]);

    const sightings = new Sightings(repo, this.admission, signal);
    const isNew = ({ id, at }: Sighting) =>
      at >= position.firstLook && !position.history.includes(id) && !intake.seen(id);
    const touch = (number: number, at: number): void => {
      if (at >= position.firstLook && at > (position.touched[number] ?? 0)) position.touched[number] = at;
    };
    for (const issue of issues.items) sightings.know(issue);
    // A changed thread's next read is charged. Made a minute after the change, it leaves the quiet time free.
    for (const { number } of issues.items) this.threadsReadAt.delete(number);
    for (const issue of issues.items) if (issue.pull_request) touch(issue.number, issue.updated_at);
    for (const comment of inline.items) touch(comment.pull_request_url, comment.updated_at);
    const found = [
      ...issues.items.flatMap((issue) => sightings.opened(issue)),
      ...comments.items.flatMap((comment) => sightings.comment(comment.issue_url, comment)),
      ...events.items.flatMap((event) => sightings.event(event)),
    ].filter(isNew);
    // A comment can show before its issue does, and must not overtake it.
    for (const number of new Set(found.map(({ number }) => number))) {
      const issue = await sightings.issue(number).catch(() => null);
      if (issue) found.push(...sightings.opened(issue).filter(isNew));
    }

    const settled: number[] = [];
    for (const [number, at] of Object.entries(position.touched).map(([key, at]) => [Number(key), at] as const)) {
      const isFresh = (saved?.touched[number] ?? 0) < at || now - at < LIVELY_MS;
      if (!isFresh && now - (this.reviewsReadAt.get(number) ?? 0) < FULL_READ_MS) continue;
      try {
        found.push(...((await sightReviews(repo, number, sightings, signal).catch(nullIfGone)) ?? []).filter(isNew));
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

    const moved = JSON.stringify(position) !== JSON.stringify(saved);
    if (facts.length > 0 || moved) intake.commit(facts, moved ? { [key]: position } : {});
    if (held.size === 0) for (const [, { accept }] of scans) accept();
    if (errors.length === 0) this.fullReadAt = now;
  }

  private async readFollowed(intake: Intake, errors: unknown[], signal: AbortSignal): Promise<void> {
    const { repo, watches } = this;
    const now = repo.client.now();
    const followed = intake.followed().filter(({ thread }) => thread.repo === repo.id);
    const bound = new Set(followed.flatMap(({ thread, bound }) => (bound ? thread.number : [])));
    for (const number of watches.keys()) if (!bound.has(number)) watches.delete(number);
    for (const number of bound) if (!watches.has(number)) watches.set(number, new PullWatch(number));
    this.threadsReadAt = new Map(
      followed.map(({ thread: { number } }) => [
        number,
        this.threadsReadAt.get(number) ?? now - THREAD_CHECK_MS + FULL_READ_MS,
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
    for (const watch of due.slice(0, READS_A_TICK)) {
      // One that fails goes to the back of the queue.
      watch.dueAt = now;
      await attempt(async () => (await watch.read(repo, intake, signal).catch(nullIfGone)) ?? []);
    }

    const stale = followed.filter(
      ({ thread }) => now - (this.threadsReadAt.get(thread.number) ?? now) >= THREAD_CHECK_MS,
    );
    for (const { thread } of stale.slice(0, READS_A_TICK)) {
      this.threadsReadAt.set(thread.number, now);
      await attempt(async () => {
        const issue = await repo.issue(thread.number, signal);
        if (!issue)
          return [{ id: `deleted:${thread.id}`, type: "closed", thread, how: "deleted", at: repo.client.now() }];
        if (issue.state !== "closed" || !issue.closed_at) return [];
        const how = issue.pull_request?.merged_at ? "merged" : "closed";
        return [{ id: `${how}:${thread.id}:${issue.closed_at}`, type: "closed", thread, how, at: issue.closed_at }];
      });
    }
  }
}

function firstPosition(at: number): Position {
  return { firstLook: at, history: [], listings: { issues: at, comments: at, inline: at, events: at }, touched: {} };
}
