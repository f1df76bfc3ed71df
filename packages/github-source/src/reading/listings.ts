/** A repository's four listings, and which of them a poll needs. */
import { isDeepStrictEqual } from "node:util";
import type { Delivery } from "@superagent/forge";
import { type Admission, type Comment, eventShape, type Issue, issueShape } from "@superagent/forge";
import * as z from "zod";
import type { GitHubRepo } from "../api/repo.ts";
import { listedCommentShape, listedInlineCommentShape } from "../api/shapes.ts";
import { Listing, OVERLAP_MS } from "./listing.ts";

/** How often all are read while the issue listing shows no change; less often when the budget is crowded. */
const FULL_READ_MS = { usual: 60_000, crowded: 180_000 };
/** One listing can lag behind another, so after a change all are read every tick for a while. */
const FAST_POLL_MS = 30_000;
/** So many comments in a minute by people who are not heard make a repository busy. */
const BUSY = { comments: 4, ms: 60_000 };
/** Each of those comments changes the issue listing too, so in a busy repository that one is read only this often. */
const ISSUES_REST_MS = { usual: 20_000, crowded: 60_000 };

export const positionsShape = z.object({
  issues: z.number(),
  comments: z.number(),
  inline: z.number(),
  events: z.number(),
});
export type Positions = z.infer<typeof positionsShape>;

export interface ListingsPoll {
  positions: Positions;
  /** What the webhooks since the last poll were about. */
  deliveries: Set<Delivery["about"]>;
  /** A write waits for this poll. */
  isAwaited: boolean;
  isNew(comment: Comment): boolean;
  signal: AbortSignal;
}

export class Listings {
  private readonly issues = new Listing(
    "/issues?state=all&sort=updated&direction=desc",
    z.array(issueShape),
    (one) => one.updated_at,
  );
  private readonly comments = new Listing(
    "/issues/comments?sort=updated&direction=desc",
    z.array(listedCommentShape),
    (one) => one.updated_at,
  );
  private readonly inline = new Listing(
    "/pulls/comments?sort=updated&direction=desc",
    z.array(listedInlineCommentShape),
    (one) => one.updated_at,
  );
  private readonly events = new Listing("/issues/events", z.array(eventShape), (one) => one.created_at);
  private fullReadAt = 0;
  private issuesReadAt = 0;
  private changedAt = 0;
  /** The threads in the last issue listing. */
  private listed = new Map<number, Issue>();
  /** By id, the recent comments that ask nothing of the router: strangers', bots', and its own notices. */
  private readonly chatter = new Map<number, { number: number; at: number; isOurs: boolean }>();
  private newest = { number: 0, etag: null as string | null, isWorthAsking: true };

  constructor(
    private readonly repo: GitHubRepo,
    private readonly admission: Admission,
  ) {}

  /**
   * Usually that is the issue listing, and all four for a while after a change. Where requests must be saved, a change
   * that a stranger's comment accounts for leads to no further read. Only a failure of the issue listing rejects.
   */
  async scan(poll: ListingsPoll) {
    const { repo } = this;
    const { positions, deliveries, signal } = poll;
    const { isCrowded, lowQuota } = repo.client.budget;
    const load = isCrowded ? "crowded" : "usual";
    const began = repo.now();
    const isBusy = this.isBusy(began);
    const isWoken = deliveries.size > 0;
    const isSaving = isBusy || isCrowded || lowQuota !== null;
    const isFullDue = began - this.fullReadAt >= FULL_READ_MS[load];
    const isLively = () => repo.now() - this.changedAt <= FAST_POLL_MS;
    const readComments = async () => {
      const scan = await this.comments.tryScan(repo, positions.comments, signal);
      return { scan, isHeard: await this.noteComments(scan.items.filter(poll.isNew), signal) };
    };

    const readInline = () => this.inline.tryScan(repo, positions.inline, signal);
    const readEvents = () => this.events.tryScan(repo, positions.events, signal);
    // After a webhook all four are read in any case, and somebody is waiting.
    const atOnce = isWoken && !isSaving ? { comments: readComments(), inline: readInline(), events: readEvents() } : {};

    // Where comments are expected they are read first, and if none is heard, the issue listing can rest.
    let comments = isBusy || (isCrowded && deliveries.has("comment")) ? await readComments() : undefined;
    const issuesCanWait =
      comments?.isHeard === false &&
      !poll.isAwaited &&
      !deliveries.has("issue") &&
      began - this.issuesReadAt < ISSUES_REST_MS[load] &&
      (isWoken || !(await this.hasNewThread(signal)));
    const issues = issuesCanWait ? this.issues.skip(positions.issues) : await this.readIssues(positions.issues, signal);
    if (!isSaving && (issues.changed || isWoken)) this.changedAt = repo.now();
    if (issues.changed || isWoken || isFullDue || isLively()) comments ??= await (atOnce.comments ?? readComments());

    const changes = issues.changed ? this.changesIn(issues.items) : [];
    if (comments?.isHeard || changes.some(({ isChatter }) => !isChatter)) this.changedAt = repo.now();
    // An event embeds its issue, so comments change that listing too. It has news only when the issue listing has.
    const readsEvents = isFullDue || (isLively() && !issuesCanWait);
    const readsInline = isFullDue || isLively() || (isBusy && !isCrowded);
    const [inline, events] = await Promise.all([
      readsInline ? (atOnce.inline ?? readInline()) : this.inline.skip(positions.inline),
      readsEvents ? (atOnce.events ?? readEvents()) : this.events.skip(positions.events),
    ]);
    if (isFullDue) this.fullReadAt = began;
    return {
      changes,
      scans: { issues, comments: comments?.scan ?? this.comments.skip(positions.comments), inline, events },
    };
  }

  /** The ids of the recent comments that ask nothing of the router. */
  get chatterIds(): Iterable<number> {
    return this.chatter.keys();
  }

  /** The threads that changed lately, and are closed. */
  get closedNumbers(): number[] {
    return [...this.listed.values()].flatMap(({ number, state }) => (state === "closed" ? number : []));
  }

  /** Makes the next poll read all four, since not all that this one found was saved. */
  readAllNext(): void {
    this.fullReadAt = 0;
    this.issuesReadAt = 0;
  }

  private isBusy(now: number): boolean {
    for (const [id, { at }] of this.chatter) if (now - at > OVERLAP_MS) this.chatter.delete(id);
    return [...this.chatter.values()].filter(({ at, isOurs }) => !isOurs && now - at < BUSY.ms).length >= BUSY.comments;
  }

  private async readIssues(position: number, signal: AbortSignal) {
    const scan = await this.issues.scan(this.repo, position, signal);
    this.issuesReadAt = this.repo.now();
    this.newest.isWorthAsking = true;
    for (const { number } of scan.items) this.newest.number = Math.max(this.newest.number, number);
    return scan;
  }

  /** Notes which new comments are chatter. True if any other is among them. */
  private async noteComments(comments: (Comment & { issue_url: number })[], signal: AbortSignal): Promise<boolean> {
    let isHeard = false;
    for (const comment of comments) {
      const isOurs = this.admission.isNotice(comment);
      const isChatter = isOurs || (await this.admission.whyNotHeard(this.repo, comment.user, signal).catch(() => null));
      if (isChatter) this.chatter.set(comment.id, { number: comment.issue_url, at: comment.updated_at, isOurs });
      else isHeard = true;
    }
    return isHeard;
  }

  private changesIn(issues: Issue[]): { number: number; isChatter: boolean }[] {
    const before = this.listed;
    this.listed = new Map(issues.map((issue) => [issue.number, issue]));
    const chatterAt = new Map<number, number>();
    for (const { number, at } of this.chatter.values()) chatterAt.set(number, Math.max(at, chatterAt.get(number) ?? 0));
    return issues
      .filter((issue) => !isDeepStrictEqual(issue, before.get(issue.number)))
      .map(({ number, updated_at, state }) => {
        // GitHub may stamp a thread a second after its comment.
        const hasComment = (chatterAt.get(number) ?? 0) >= updated_at - 1000;
        return { number, isChatter: hasComment && state === (before.get(number)?.state ?? "open") };
      });
  }

  /** Asks for the newest thread alone, which comments on the others do not change. So a new issue never waits. */
  private async hasNewThread(signal: AbortSignal): Promise<boolean> {
    const { repo, newest } = this;
    if (!newest.isWorthAsking) return false;
    const path = repo.path("/issues?state=all&sort=created&direction=desc&per_page=1");
    const page = await repo.client.page(path, z.array(issueShape), newest.etag, signal);
    const number = page?.value[0]?.number ?? 0;
    // If the newest thread is where people are commenting, each answer costs as much as the listing would.
    if (page) this.newest = { number: Math.max(number, newest.number), etag: page.etag, isWorthAsking: false };
    return number > newest.number;
  }
}
