import type { Intake } from "@superagent/engine";
import {
  type Admission,
  type Delivery,
  digestOf,
  FollowedThreads,
  firstLookShape,
  Poll,
  type PositionFormat,
  type Pull,
} from "@superagent/forge";
import * as z from "zod";
import type { GitHubRepo } from "../api/repo.ts";
import { OVERLAP_MS } from "./listing.ts";
import { Listings, type Positions, positionsShape } from "./listings.ts";
import { Overview } from "./overview.ts";
import { ReviewPoller } from "./review-poller.ts";
import { SavedEtags } from "./saved-etags.ts";

const positionShape = firstLookShape.extend({
  listings: positionsShape,
  /** Pull requests whose reviews must be read, with when each last changed. */
  touched: z.record(z.string(), z.number()),
});

const POSITION: PositionFormat<z.infer<typeof positionShape>> = {
  key: ({ id }) => `github:${id}`,
  shape: positionShape,
  first(look) {
    const at = look.firstLook;
    return { ...look, listings: { issues: at, comments: at, inline: at, events: at }, touched: {} };
  },
  since: ({ listings }) => listings.issues - OVERLAP_MS,
};

/** Polls one watched repository: first for what people wrote, and then for the state of its live tickets. */
export class RepoPoller {
  private readonly listings: Listings;
  private readonly reviews: ReviewPoller;
  private readonly overview: Overview;
  private readonly followed: FollowedThreads;
  /** What the webhooks since the last poll were about. */
  private deliveries = new Set<Delivery["about"]>();

  constructor(
    readonly repo: GitHubRepo,
    private readonly admission: Admission,
  ) {
    this.listings = new Listings(repo, admission);
    this.reviews = new ReviewPoller(repo);
    this.overview = new Overview(repo);
    const etags = new SavedEtags(repo, "checks");
    const stateOf = ({ head, base, mergeable }: Pull, checked: string) =>
      digestOf([head.sha, base.ref, mergeable === false, checked]);
    this.followed = new FollowedThreads(repo, {
      pull: (number) => this.overview.pull(number),
      isOpen: (number) => this.overview.isOpen(number),
      hasSpare: () => repo.client.budget.hasSpare,
      areChecksAsSaved: (intake, pull, checked, signal) =>
        etags.areCurrent(intake, pull.number, stateOf(pull, checked), signal),
      saveChecks: (intake, pull, checked) => etags.save(intake, pull.number, stateOf(pull, checked), pull.head.sha),
      forget: (intake, number) => {
        etags.remove(intake, number);
        this.reviews.forget(intake, number);
      },
    });
  }

  wake(about: Delivery["about"]): void {
    this.deliveries.add(about);
    if (about === "other") this.followed.expedite();
  }

  async poll(intake: Intake, signal: AbortSignal): Promise<void> {
    const { repo } = this;
    const { budget } = repo.client;
    if (!intake.awaited) budget.throwIfRationed();
    await budget.waitForTurn(() => {
      if (intake.awaited || this.deliveries.has("issue")) return "urgent";
      return this.deliveries.size > 0 ? "woken" : "routine";
    }, signal);
    const errors: unknown[] = [];
    try {
      await repo.retryIfRenamed(() => this.readWords(intake, errors, signal), signal);
    } catch (error) {
      this.listings.readAllNext();
      throw error;
    }
    budget.throwIfQuotaIsLow();
    await this.overview.update(this.followedHere(intake), signal);
    await this.followed.poll(intake, errors, signal);
    if (errors.length > 0) throw errors[0];
  }

  private followedHere(intake: Intake): ReturnType<Intake["followed"]> {
    return intake.followed().filter(({ thread }) => thread.repo === this.repo.id);
  }

  private async readWords(intake: Intake, errors: unknown[], signal: AbortSignal): Promise<void> {
    const { repo, admission, deliveries } = this;
    this.deliveries = new Set();
    const poll = new Poll({ repo, admission, intake, errors, signal }, POSITION);
    const { position, saved, events: reader, edits } = poll;

    const { scans, changes } = await this.listings.scan({
      positions: position.listings,
      deliveries,
      isAwaited: intake.awaited === true,
      isNew: ({ id, created_at }) => poll.isNew({ id: `comment:${id}`, at: created_at }),
      signal,
    });
    const { issues, comments, inline, events } = scans;
    errors.push(...[comments, inline, events].flatMap(({ error }) => error ?? []));
    for (const { number, isChatter } of changes) {
      this.followed.markChanged(number);
      this.overview.markChanged(number, !isChatter);
    }
    const touch = (number: number, at: number): void => {
      if (at >= position.firstLook && at > (position.touched[number] ?? 0)) position.touched[number] = at;
    };
    for (const issue of issues.items) if (issue.pull_request) touch(issue.number, issue.updated_at);
    for (const comment of inline.items) touch(comment.pull_request_url, comment.updated_at);

    for (const issue of issues.items) poll.addIssue(issue);
    for (const comment of comments.items) poll.addComment(comment.issue_url, comment);
    for (const event of events.items) poll.add(reader.event(event));
    for (const comment of inline.items) poll.add(edits.comment(comment.pull_request_url, comment));
    // A comment can show before its issue does, and must not overtake it. A stranger's starts nothing, and may.
    const chatter = new Set([...this.listings.chatterIds].map((id) => `comment:${id}`));
    for (const number of new Set(poll.found.flatMap(({ id, number }) => (chatter.has(id) ? [] : number)))) {
      const issue = await reader.issue(number).catch(() => null);
      if (issue) poll.add(reader.opened(issue));
    }
    const bound = this.followedHere(intake).flatMap(({ thread, bound }) => (bound ? thread.number : []));
    const reviews = await this.reviews.scan({
      ...{ intake, errors, signal, saved: saved?.touched ?? {}, touched: position.touched },
      followed: repo.client.budget.lowQuota ? [] : bound,
      read: async (number) => (await repo.reviews(number, signal)).flatMap((one) => poll.eventsOfReview(number, one)),
    });
    poll.add(reviews.events);

    const names = Object.keys(scans) as (keyof Positions)[];
    const held = await poll.save((held) => {
      if (held.size === 0) for (const name of names) position.listings[name] = scans[name].position;
      reviews.settle(held);
    });
    reviews.accept(held);
    if (held.size === 0) for (const name of names) scans[name].accept();
    if (held.size > 0 || names.some((name) => scans[name].error)) this.listings.readAllNext();

    // Unread comments may hold a stop. Unread events matter only to the threads that are listed as closed.
    const closed = events.error ? this.listings.closedNumbers : [];
    if (!comments.error) poll.caughtUp([...held, ...closed]);
  }
}
