import type { Intake } from "@superagent/engine";
import { nullIfGone, type PendingEvent } from "@superagent/forge";
import type { GitHubRepo } from "../api/repo.ts";
import { OVERLAP_MS } from "./listing.ts";
import { SavedEtags } from "./saved-etags.ts";

/** The reviews can lag behind the change that a listing showed, so they are read every tick for a while. */
const FAST_POLL_MS = 30_000;
const SLOW_POLL_MS = 60_000;
const MAX_ROUTINE_READS = 12;

/** Pull requests whose reviews must be read, with when each last changed. */
export type Touched = Record<string, number>;

export interface ReviewPoll {
  intake: Intake;
  /** As it was saved, and as it is with this poll's listings. */
  saved: Touched;
  touched: Touched;
  /** The followed pull requests, or none if only what has changed is to be read. */
  followed: number[];
  read(number: number): Promise<PendingEvent[]>;
  errors: unknown[];
  signal: AbortSignal;
}

export interface ReviewScan {
  events: PendingEvent[];
  /** Takes the pull requests that need no more reads out of `touched`. `held` are those whose events are not saved. */
  settle(held: Set<number>): void;
  /** Call it once the events are saved. */
  accept(held: Set<number>): void;
}

/**
 * Reviews have no listing of their own. They are read for each pull request that the listings show as changed, and every
 * minute for those that are followed, since nothing promises that a review moves its pull request's `updated_at`.
 */
export class ReviewPoller {
  private readonly readAt = new Map<number, number>();
  private readonly etags: SavedEtags;

  constructor(private readonly repo: GitHubRepo) {
    this.etags = new SavedEtags(repo, "reviews");
  }

  forget(intake: Intake, number: number): void {
    this.readAt.delete(number);
    this.etags.remove(intake, number);
  }

  async scan({ intake, saved, touched, followed, read, errors, signal }: ReviewPoll): Promise<ReviewScan> {
    const { repo, readAt, etags } = this;
    const now = repo.now();
    const isDue = (number: number) => now - (readAt.get(number) ?? 0) >= SLOW_POLL_MS;
    const events: PendingEvent[] = [];
    const done: number[] = [];
    const attempt = async (number: number): Promise<void> => {
      readAt.set(number, now);
      try {
        const isCurrent = await etags.areCurrent(intake, number, "", signal);
        if (!isCurrent) events.push(...((await read(number).catch(nullIfGone)) ?? []));
        done.push(number);
      } catch (error) {
        errors.push(error);
        if (number in touched) readAt.delete(number);
      }
    };
    const longestUnreadFirst = (a: number, b: number) => (readAt.get(a) ?? 0) - (readAt.get(b) ?? 0);

    const repeats: number[] = [];
    for (const [key, at] of Object.entries(touched)) {
      const number = Number(key);
      if ((saved[key] ?? 0) < at || !readAt.has(number)) await attempt(number);
      else if (now - at < FAST_POLL_MS || isDue(number)) repeats.push(number);
    }
    // A bot can change hundreds at once. Reading all of them again at each poll would hold up every request.
    for (const number of repeats.sort(longestUnreadFirst).slice(0, MAX_ROUTINE_READS)) await attempt(number);
    const routine = followed.filter(isDue).sort(longestUnreadFirst);
    for (const number of routine.slice(0, MAX_ROUTINE_READS)) {
      await attempt(number);
      if (!repo.client.budget.hasSpare) break;
    }

    return {
      events,
      settle(held) {
        for (const number of done) {
          if (!held.has(number) && now - (touched[number] ?? now) > OVERLAP_MS) delete touched[number];
          if (held.has(number) || !(number in touched || followed.includes(number))) readAt.delete(number);
        }
      },
      accept(held) {
        for (const number of done)
          if (!held.has(number) && followed.includes(number))
            etags.save(intake, number, "", `/pulls/${number}/reviews?`);
      },
    };
  }
}
