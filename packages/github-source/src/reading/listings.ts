/** A repository's four listings, and which of them a poll needs. */
import { isDeepStrictEqual } from "node:util";
import { type Admission, type Comment, eventShape, type Issue, issueShape } from "@superagent/forge";
import * as z from "zod";
import type { GitHubRepo } from "../api/repo.ts";
import { listedCommentShape, listedInlineCommentShape } from "../api/shapes.ts";
import { Listing } from "./listing.ts";

/** How often all are read while the issue listing shows no change; less often when the budget is crowded. */
const FULL_READ_MS = { usual: 60_000, crowded: 180_000 };
/** One listing can lag behind another, so after a change all are read every tick for a while. */
const FAST_POLL_MS = 30_000;
/** So many comments in a minute by people who are not heard make a repository busy. */
const BUSY_COMMENTS = 4;
/** Each of those comments changes the issue listing too, so in a busy repository that one is read only this often. */
const BUSY_ISSUES_MS = 20_000;

export const positionsShape = z.object({
  issues: z.number(),
  comments: z.number(),
  inline: z.number(),
  events: z.number(),
});
export type Positions = z.infer<typeof positionsShape>;

export interface ListingsPoll {
  positions: Positions;
  /** A webhook says that something has changed. */
  isWoken: boolean;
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
  /** By id, the last minute's comments that ask nothing of the router: strangers', bots', and its own notices. */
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
    const { positions, isWoken, isAwaited, signal } = poll;
    const { budget } = repo.client;
    const began = repo.now();
    for (const [id, { at }] of this.chatter) if (began - at >= FULL_READ_MS.usual) this.chatter.delete(id);
    const isBusy = [...this.chatter.values()].filter(({ isOurs }) => !isOurs).length >= BUSY_COMMENTS;
    const isSaving = isBusy || budget.isCrowded || budget.lowQuota !== null;
    const isFullDue = began - this.fullReadAt >= FULL_READ_MS[budget.isCrowded ? "crowded" : "usual"];
    const isLively = () => repo.now() - this.changedAt <= FAST_POLL_MS;
    const readComments = async () => {
      const scan = await this.comments.tryScan(repo, positions.comments, signal);
      return { scan, isHeard: await this.noteComments(scan.items.filter(poll.isNew), signal) };
    };

    let comments = isBusy ? await readComments() : undefined;
    const issuesCanWait =
      isBusy &&
      !isAwaited &&
      !comments?.isHeard &&
      began - this.issuesReadAt < BUSY_ISSUES_MS &&
      !(await this.hasNewThread(signal));
    const issues = issuesCanWait ? this.issues.skip(positions.issues) : await this.readIssues(positions.issues, signal);
    if (!isSaving && (issues.changed || isWoken)) this.changedAt = repo.now();
    if (issues.changed || isWoken || isFullDue || isLively()) comments ??= await readComments();

    const changes = issues.changed ? this.changesIn(issues.items) : [];
    if (comments?.isHeard || changes.some(({ isChatter }) => !isChatter)) this.changedAt = repo.now();
    // An event embeds its issue, so comments change that listing too. It has news only when the issue listing has.
    const readsEvents = isFullDue || (isLively() && !issuesCanWait);
    const readsInline = isFullDue || isLively() || (isBusy && !budget.isCrowded);
    const [inline, events] = await Promise.all([
      readsInline ? this.inline.tryScan(repo, positions.inline, signal) : this.inline.skip(positions.inline),
      readsEvents ? this.events.tryScan(repo, positions.events, signal) : this.events.skip(positions.events),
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
