import { RetryLater } from "../../errors.ts";
import { hasOwnFailure } from "../../model/checks.ts";
import type { Handler } from "./handler.ts";

export const callReviewers: Handler<"callReviewers"> = {
  part: "outbox",
  async run({ ticket: id }, { store, source, feeds, clock }, { signal }) {
    const ticket = store.ticket(id);
    if (!ticket?.pull || ticket.ended || ticket.wereReviewersCalled) return null;
    if (ticket.heldReady || hasOwnFailure(ticket.checks))
      return { type: "reviewersCalled", ticket: id, refusals: null };
    const { pull, author, profile } = ticket;
    const begin = (): void => {
      if (hasOwnFailure(store.ticket(id)?.checks))
        throw new RetryLater("A check failed while the review requests waited for their turn.", clock.now());
    };
    const refusals = await source
      .callReviewers?.(pull, [author, ...(profile?.reviewers ?? [])], signal, begin)
      .catch(async (error: unknown) => [(await feeds.giveUpIfUnwatched(error, pull, signal)).refusal]);
    return { type: "reviewersCalled", ticket: id, refusals: refusals ?? [] };
  },
};
