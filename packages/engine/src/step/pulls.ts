/** Merges and closes (S-23, S-27). */
import type { Thread } from "../model/conversation.ts";
import type { FactOf } from "../model/facts.ts";
import type { Ticket } from "../model/ticket.ts";
import { pullNotices } from "../texts/pull-notices.ts";
import { stop } from "./commands.ts";
import type { Draft } from "./draft.ts";
import { withdraw } from "./pending.ts";
import { end } from "./tickets.ts";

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
  end(draft, ticket, ending);
  draft.post(ticket, { thread: ticket.thread }, ending, pullNotices[ending](thread));
}

export function onClosed(draft: Draft, { thread, how, at }: FactOf<"closed">): void {
  const state = draft.thread(thread.id);
  if (at >= (state.closed?.at ?? 0) && state.closed?.how !== "merged") state.closed = { how, at };
  const ticket = draft.ticket(state.ticket);
  // A ticket with a pull request ends with that, and with nothing else.
  const ends = ticket && (ticket.pull ?? ticket.thread).id === thread.id && at >= ticket.askedAt;
  if (ticket && !ends) return;
  if (ticket?.status === "publishing") ticket.closing = true;
  else if (ticket) endWithThread(draft, ticket, thread, how, at);
  withdraw(draft, state, "The thread was closed since.", at);
}
