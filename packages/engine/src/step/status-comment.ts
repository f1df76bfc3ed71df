/** Keeps each ticket's status comment in line with the ticket (S-80). */
import type { FactOf } from "../model/facts.ts";
import { PLACES_SHOWN, statusCommentSchema } from "../model/status-comment.ts";
import type { Ticket } from "../model/ticket.ts";
import { describeDetails, describePhase } from "../texts/status-comment.ts";
import type { Draft } from "./draft.ts";

/** Phases can follow each other at once, and only the last is worth an edit. */
const SETTLE_MS = 3000;
const DETAILS_GAP_MS = 60_000;

export function adoptStatusComment(ticket: Ticket, { notice, comment }: { notice: string; comment: string }): void {
  ticket.statusComment ??= statusCommentSchema.parse({ notice, comment });
}

export function onStatusShown(draft: Draft, { ticket: id, shown }: FactOf<"statusShown">): void {
  const ticket = draft.ticket(id);
  if (!ticket?.statusComment) return;
  ticket.statusComment = shown && { ...ticket.statusComment, ...shown, isEditPlanned: false, editedAt: draft.now };
}

function numberQueues(draft: Draft): void {
  const moved = draft
    .loadedTickets()
    .filter(({ status, queuePlace }) => (status === "queued") !== (queuePlace !== null));
  for (const ticket of moved) ticket.queuePlace = ticket.status === "queued" ? 0 : null;
  for (const repo of new Set(moved.map(({ thread }) => thread.repo))) {
    // An old ticket that is queued again pushes the last of those shown out of them.
    for (const [index, ticket] of draft.queuedIn(repo, PLACES_SHOWN + moved.length).entries()) {
      ticket.queuePlace = index < PLACES_SHOWN ? index + 1 : 0;
    }
  }
}

/** A ticket has at most one edit planned, which writes the text as it is by then. */
function planEdit(draft: Draft, ticket: Ticket): void {
  const { statusComment: comment, id } = ticket;
  if (!comment) return;
  const phase = describePhase(ticket);
  const isNewPhase = phase !== comment.phase;
  if (!isNewPhase && (comment.isEditPlanned || describeDetails(ticket) === comment.details)) return;
  const lane = `status:${id}`;
  if (comment.isEditPlanned) draft.cancel(lane);
  comment.phase = phase;
  comment.isEditPlanned = true;
  const sinceEdit = Math.max(0, draft.now - comment.editedAt);
  const delayMs = isNewPhase ? SETTLE_MS : Math.max(SETTLE_MS, DETAILS_GAP_MS - sinceEdit);
  draft.plan(lane, { type: "showStatus", ticket: id, isUrgent: isNewPhase }, delayMs);
}

/** It follows every fact, so no rule needs to think of the comment. */
export function planStatusEdits(draft: Draft): void {
  numberQueues(draft);
  for (const ticket of draft.loadedTickets()) planEdit(draft, ticket);
}
