import { isDeepStrictEqual } from "node:util";
import type { Intake } from "@superagent/engine";
import type { Delivery } from "@superagent/forge";
import {
  type Admission,
  digestOf,
  EditReader,
  EventReader,
  FollowedThreads,
  firstLookAt,
  firstLookShape,
  newSince,
  type Pull,
  resolveAll,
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
type Position = z.infer<typeof positionShape>;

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
    const key = `github:${repo.id}`;
    const saved = positionShape.optional().parse(intake.position(key));
    const position = structuredClone(saved) ?? firstPosition(repo.now());
    const isNew = newSince(position, intake);

    const { scans, changes } = await this.listings.scan({
      positions: position.listings,
      deliveries,
      isAwaited: intake.awaited === true,
      isNew: ({ id, created_at }) => isNew({ id: `comment:${id}`, at: created_at }),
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

    const reader = new EventReader(repo, admission, signal);
    const since = Math.max(position.firstLook, position.listings.issues - OVERLAP_MS);
    const edits = new EditReader({ repo, admission, events: reader, intake, isNew, since, signal });
    for (const issue of issues.items) reader.cacheIssue(issue);
    const found = [
      ...issues.items.flatMap((issue) => reader.opened(issue)),
      ...comments.items.flatMap((comment) => reader.comment(comment.issue_url, comment)),
      ...events.items.flatMap((event) => reader.event(event)),
      ...issues.items.flatMap((issue) => edits.issue(issue)),
      ...comments.items.flatMap((comment) => edits.comment(comment.issue_url, comment)),
      ...inline.items.flatMap((comment) => edits.comment(comment.pull_request_url, comment)),
    ].filter(isNew);
    // A comment can show before its issue does, and must not overtake it. A stranger's starts nothing, and may.
    const chatter = new Set([...this.listings.chatterIds].map((id) => `comment:${id}`));
    for (const number of new Set(found.flatMap(({ id, number }) => (chatter.has(id) ? [] : number)))) {
      const issue = await reader.issue(number).catch(() => null);
      if (issue) found.push(...reader.opened(issue).filter(isNew));
    }
    const bound = this.followedHere(intake).flatMap(({ thread, bound }) => (bound ? thread.number : []));
    const reviews = await this.reviews.scan({
      ...{ intake, errors, signal, saved: saved?.touched ?? {}, touched: position.touched },
      followed: repo.client.budget.lowQuota ? [] : bound,
      read: (number) => reader.reviews(number, (review) => edits.review(number, review)),
    });
    found.push(...reviews.events.filter(isNew));

    if (!saved) position.history = found.splice(0).map(({ id }) => id);
    const { facts, held, error } = await resolveAll(found);
    const names = Object.keys(scans) as (keyof Positions)[];
    if (held.size > 0) errors.push(error);
    else for (const name of names) position.listings[name] = scans[name].position;
    reviews.settle(held);

    const positions = { ...edits.positions, ...(!isDeepStrictEqual(position, saved) && { [key]: position }) };
    if (facts.length > 0 || Object.keys(positions).length > 0) intake.commit(facts, positions);
    reviews.accept(held);
    if (held.size === 0) for (const name of names) scans[name].accept();
    if (held.size > 0 || names.some((name) => scans[name].error)) this.listings.readAllNext();

    // Unread comments may hold a stop. Unread events matter only to the threads that are listed as closed.
    const closed = events.error ? this.listings.closedNumbers : [];
    if (!comments.error) intake.caughtUp?.([...held, ...closed].map((number) => `${repo.id}#${number}`));
  }
}

function firstPosition(now: number): Position {
  const first = firstLookAt(now);
  const at = first.firstLook;
  return { ...first, listings: { issues: at, comments: at, inline: at, events: at }, touched: {} };
}
