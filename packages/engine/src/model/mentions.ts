import type { NoticeKind } from "./notice.ts";
import type { Ticket } from "./ticket.ts";
import { needsPerson } from "./ticket-view.ts";

/** They hand over a result. After a merge, a close or a stop, a person has acted already. */
const RESULTS: NoticeKind[] = ["ready", "answered", "completed", "dropped", "unpublished"];
const WAITS: NoticeKind[] = [
  "question",
  "planned",
  "blocked",
  "failed",
  "crashed",
  "pushRefused",
  "budget",
  "stillRed",
];

/** Whom a ticket's notice mentions: the person who last wrote, if it is their turn (S-81). */
export function personToAct(ticket: Ticket, kind: NoticeKind): string | undefined {
  const isTheirTurn = RESULTS.includes(kind) || (WAITS.includes(kind) && needsPerson(ticket));
  return isTheirTurn ? (ticket.lastAuthor ?? ticket.author) : undefined;
}
