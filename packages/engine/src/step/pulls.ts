/** Merges, closes and reopenings (S-23, S-27). */

import type { Thread } from "../model/conversation.ts";
import type { FactOf } from "../model/facts.ts";
import { isAtGate, type Ticket } from "../model/ticket.ts";
import { utcDay } from "../model/totals.ts";
import { pullNotices } from "../texts/pull-notices.ts";
import { unpublishedNotices } from "../texts/unpublished-notices.ts";
import { stop } from "./commands.ts";
import type { Draft } from "./draft.ts";
import { withdraw } from "./pending.ts";
import { hasStepsToApprove } from "./plans.ts";
import { requestRun } from "./scheduling.ts";
import { end, hasUnread, postNotice, setStatus, threadsOf, withSummaries } from "./tickets.ts";

/** The agent has been asked for something that it has not delivered. */
function isMidWork(ticket: Ticket): boolean {
  const { status, waiting } = ticket;
  if (waiting) return waiting.reason !== "checks" && waiting.reason !== "verify";
  return status === "queued" || status === "running" || isAtGate(ticket);
}

export function endWithThread(
  draft: Draft,
  ticket: Ticket,
  thread: Thread,
  how: "closed" | "merged" | "deleted",
  at: number,
): void {
  if (thread.kind === "issue") {
    ticket.answerAt = { thread };
    stop(draft, ticket, `because the issue was ${how}`, at);
    return;
  }
  const ending = how === "merged" ? "merged" : "closed";
  if (ending === "merged" && isMidWork(ticket))
    postNotice(draft, ticket, "unpublished", unpublishedNotices.unfinished(thread));
  end(draft, ticket, ending);
  draft.post(ticket, { thread: ticket.thread }, ending, withSummaries(ticket, pullNotices[ending](thread)));
  if (ending === "merged" && ticket.thread.kind === "issue" && ticket.thread.repo === thread.repo) {
    draft.plan(`post:${ticket.thread.id}`, { type: "closeIssue", issue: ticket.thread, pull: thread });
  }
}

export function onClosed(draft: Draft, { thread, how, at, isCompleted }: FactOf<"closed">): void {
  const state = draft.thread(thread.id);
  // An old close of a pull request that has since been merged is read as a merge too, so a later merge still counts.
  const isFinal = state.closed?.how === "merged" && how !== "merged";
  if (at >= (state.closed?.at ?? 0) && !isFinal) state.closed = { how, at, isCompleted };
  // `trackPlans` looks only at loaded tickets, and a step that was given up may be done now.
  if (state.step) draft.ticket(state.lastTicket);
  const ticket = draft.ticket(state.ticket);
  // A ticket with a pull request ends with that, and with nothing else.
  const ends = ticket && (ticket.pull ?? ticket.thread).id === thread.id && at >= ticket.askedAt;
  if (ticket && !ends) return;
  // A plan on a pull request, such as its backport, outlasts the merge.
  if (how === "merged" && ticket && (ticket.approvedPlan || (!ticket.pull && hasStepsToApprove(ticket)))) return;
  if (ticket?.status === "publishing" && !isAtGate(ticket)) ticket.closing = true;
  else if (ticket) endWithThread(draft, ticket, thread, how, at);
  withdraw(draft, state, "The thread was closed since.", at);
}

/** People close and reopen a pull request to run its checks again. The ticket that the close ended goes on. */
export function onPullReopened(draft: Draft, { thread }: FactOf<"pullReopened">): void {
  const state = draft.thread(thread.id);
  if (state.closed?.how === "closed") state.closed = null;
  const ticket = draft.ticket(state.lastTicket);
  if (ticket?.ended !== "closed" || (ticket.pull ?? ticket.thread).id !== thread.id) return;
  const threads = threadsOf(ticket).map(({ id }) => draft.thread(id));
  const isReplaced = threads.some((one) => one.ticket || one.lastTicket !== ticket.id) || draft.ticketOnBranch(thread);
  // On a person's pull request there is nothing to follow, unless a request was cut short.
  if (isReplaced || !(ticket.pull || hasUnread(ticket))) return;
  if (threads.some(({ lastEnding }) => lastEnding === "stopped")) return;

  draft.count(ticket.thread, { closed: -1 }, utcDay(ticket.changedAt));
  ticket.ended = null;
  for (const one of threads) Object.assign(one, { ticket: ticket.id, lastEnding: null });
  draft.log("pull.reopened", ticket, "Its pull request is open again, so it goes on.", { url: thread.url });
  draft.post(ticket, { thread: ticket.thread }, "reopened", pullNotices.reopened(thread));
  setStatus(draft, ticket, "review");
  if (hasUnread(ticket)) requestRun(draft, ticket);
}
