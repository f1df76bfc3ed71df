import type { Intake, SourceFact } from "@superagent/engine";
import * as z from "zod";
import { type Repo, stateOf } from "../api/repo.ts";
import { reviewShape } from "../api/shapes.ts";
import { readChecks } from "./checks.ts";
import type { Sighting, Sightings } from "./sightings.ts";

const QUIET_INTERVAL_MS = 60_000;
/** After a new commit, its checks are read every tick for at most this long. */
const EAGER_MS = 30 * 60_000;
/** A later check may still appear, and calling a commit green gives back its rounds of fixes. */
const GREEN_AFTER_MS = 5 * 60_000;

const reviewList = z.array(reviewShape);

export async function sightReviews(
  repo: Repo,
  number: number,
  sightings: Sightings,
  signal: AbortSignal,
): Promise<Sighting[]> {
  const reviews = await repo.client.list(repo.path(`/pulls/${number}/reviews`), reviewList, signal);
  return reviews.flatMap((review) => sightings.review(number, review));
}

/** Reads one followed pull request's state and checks: often while they are open, and otherwise seldom. */
export class PullWatch {
  dueAt = 0;
  private head = { sha: "", since: 0 };
  private pendingAt = 0;

  constructor(readonly number: number) {}

  async read(repo: Repo, intake: Intake, signal: AbortSignal): Promise<SourceFact[]> {
    const pull = await repo.pull(this.number, signal);
    const thread = repo.thread(pull);
    const now = repo.client.now();
    const how = stateOf(pull);
    if (how !== "open") {
      this.dueAt = now + QUIET_INTERVAL_MS;
      const at = pull.closed_at ?? now;
      return [{ id: `${how}:${thread.id}:${at}`, type: "closed", thread, how, at }];
    }
    if (pull.head.sha !== this.head.sha) this.head = { sha: pull.head.sha, since: now };
    const { state, fact } = await readChecks(repo, pull, (id) => intake.seen(id), signal);
    const isGood = fact?.type === "checked" && !fact.conflict && fact.failures.length === 0;
    if (!isGood) this.pendingAt = now;
    const quietFor = now - Math.max(this.head.since, this.pendingAt);
    const eager = now - this.head.since < (state === "open" ? EAGER_MS : GREEN_AFTER_MS);
    this.dueAt = eager ? now : now + QUIET_INTERVAL_MS;
    return fact && (!isGood || quietFor >= GREEN_AFTER_MS) ? [fact] : [];
  }
}
