/** Ends the router's draft, and asks people to review (S-82). Whoever was asked already is left out, so it can be repeated. */
import type { Thread } from "@superagent/engine";
import { hasStatus, nullIfGone } from "../errors.ts";
import { stateOf } from "../repo.ts";
import type { Writer } from "./write-once.ts";

/** Gives a sentence for each thing that the forge refused. */
export async function callReviewers(
  { repo, pacer }: Writer,
  { number }: Thread,
  reviewers: string[],
  signal: AbortSignal,
  begin?: () => void,
): Promise<string[]> {
  const pull = await repo.retryIfRenamed(() => repo.pull(number, signal), signal).catch(nullIfGone);
  if (!pull || stateOf(pull) !== "open") return [];
  const refusals: string[] = [];
  async function write<T>(what: string, request: () => Promise<T> | undefined): Promise<T | undefined> {
    await pacer.waitForSlot(signal);
    begin?.();
    return request()?.catch((error: unknown) => {
      if (!hasStatus(error, 403, 404, 422)) throw error;
      refusals.push(`${what}: ${error.message}`);
      return undefined;
    });
  }

  if (pull.draft) {
    // The router opens drafts and never converts to one, so a person has done that, and is not ready for a review.
    const events = (await repo.events?.(number, signal)) ?? [];
    if (events.some(({ event }) => event === "convert_to_draft")) return [];
    const isReady = await write("The pull request stays a draft", () => repo.markReady?.(pull, signal));
    if (isReady === false) return [];
  }
  if (!repo.requestReview) return refusals;

  const users = [
    pull.user,
    ...(pull.requested_reviewers ?? []),
    ...(await repo.reviews(number, signal)).map(({ user }) => user),
  ];
  const owner = repo.name.split("/")[0];
  const names = [
    ...users.map((user) => user?.login),
    ...(pull.requested_teams ?? []).map(({ slug }) => `${owner}/${slug}`),
  ];
  const asked = new Set(names.map((name) => name?.toLowerCase()));
  // One at a time, since a single reviewer who cannot be asked makes a whole request fail.
  for (const reviewer of reviewers) {
    if (asked.has(reviewer.toLowerCase())) continue;
    asked.add(reviewer.toLowerCase());
    await write(`${reviewer} could not be asked to review`, () => repo.requestReview?.(number, reviewer, signal));
  }
  return refusals;
}
