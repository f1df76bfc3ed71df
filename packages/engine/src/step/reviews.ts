/** Posts a report's replies and its review, each as a notice of its own (S-84, S-85). */
import type { Ticket } from "../model/ticket.ts";
import type { Report } from "../model/work.ts";
import { reviewText } from "../texts/reviews.ts";
import type { Draft } from "./draft.ts";

/** `head` is the workspace's commit, where that is on the pull request. */
export function postRepliesAndReview(draft: Draft, ticket: Ticket, report: Report, head: string | null = null): void {
  const { replies = [], review } = report;
  for (const { comment, body } of replies) {
    const replyTo = String(comment);
    // A ticket that was asked for on a fork's pull request can have one of its own as well.
    const thread = ticket.answerAt.thread.kind === "pull" ? ticket.answerAt.thread : (ticket.pull ?? ticket.thread);
    draft.post(ticket, { thread, replyTo }, "reply", body);
    // That conversation has its answer, so the summary belongs in the main one.
    if (ticket.answerAt.replyTo === replyTo) ticket.answerAt = { thread };
  }
  if (!review) return;
  const thread = ticket.thread.kind === "pull" ? ticket.thread : (ticket.pull ?? ticket.thread);
  const notice = draft.post(ticket, { thread }, "review", reviewText(review.body, review.comments ?? []));
  const isInWorkspace = ticket.borrowsBranch || thread === ticket.pull;
  const commit = isInWorkspace ? (head ?? ticket.upstream.tip) : ticket.pullHead;
  if (thread.kind === "pull" && commit) notice.review = { ...review, commit };
}
