/** Stops and retries, from a comment or from the operator (S-23). */
import type { Trigger } from "../model/conversation.ts";
import type { FactOf } from "../model/facts.ts";
import type { ThreadState } from "../model/state.ts";
import type { Ticket } from "../model/ticket.ts";
import { requestNotices } from "../texts/request-notices.ts";
import { recordDecision } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import { replyTarget, withdraw } from "./pending.ts";
import { resumeForPerson } from "./scheduling.ts";
import { end, postNotice, threadsOf, withSummaries } from "./tickets.ts";

/** `cause` completes "Stopped …". */
export function stop(draft: Draft, ticket: Ticket, cause: string, before = Infinity): void {
  end(draft, ticket, "stopped");
  postNotice(draft, ticket, "stopped", withSummaries(ticket, requestNotices.stopped(cause)));
  for (const { id } of threadsOf(ticket)) {
    withdraw(draft, draft.thread(id), "The ticket was stopped.", before);
  }
}

export function stopByComment(draft: Draft, thread: ThreadState, trigger: Trigger): void {
  const ticket = draft.ticket(thread.ticket);
  const at = replyTarget(trigger);
  // A ticket that a close has ended would otherwise go on when its pull request is reopened.
  if (!ticket && thread.lastEnding === "closed") thread.lastEnding = "stopped";
  if (ticket && trigger.at >= ticket.askedAt) {
    recordDecision(draft, trigger, "stop", "It says /stop.", ticket);
    ticket.answerAt = at;
    stop(draft, ticket, `by ${trigger.author}`, trigger.at);
  } else if (withdraw(draft, thread, `${trigger.author} said /stop.`, trigger.at) > 0) {
    recordDecision(draft, trigger, "stop", "It says /stop.");
    draft.post(null, at, "withdrawn", requestNotices.withdrawn);
  } else recordDecision(draft, trigger, "ignore", "There is nothing to stop.");
}

export function onStopAsked(draft: Draft, { ticket: id, by }: FactOf<"stopAsked">): void {
  const ticket = draft.ticket(id);
  if (ticket && !ticket.ended) stop(draft, ticket, `from ${by}`);
}

export function onRetryAsked(draft: Draft, { ticket: id }: FactOf<"retryAsked">): void {
  const ticket = draft.ticket(id);
  if (ticket?.status !== "waiting") return;
  draft.log("ticket.retried", ticket, "The operator asked for a retry.", {});
  ticket.renewals = 0;
  resumeForPerson(draft, ticket);
}
