/** A poll has found a notice: this router's, one that a restored backup lacks, or another router's (S-3, S-44, S-45). */

import type { FactOf } from "../model/facts.ts";
import type { NoticeKind } from "../model/notice.ts";
import { parseNoticeId } from "../model/notice-id.ts";
import type { ThreadState } from "../model/state.ts";
import type { Ticket } from "../model/ticket.ts";
import { stop } from "./commands.ts";
import type { Draft } from "./draft.ts";
import { withdraw } from "./pending.ts";
import { markPosted } from "./plans.ts";
import { fastForward, isLastNotice, STAGES } from "./restore.ts";
import { adoptStatusComment } from "./status-comment.ts";
import { onHeard } from "./triggers.ts";

/** A notice that is older than this says nothing of who is running now. */
const RECENT_MS = 10 * 60_000;

export function onNoticeSeen(draft: Draft, fact: FactOf<"noticeSeen">): void {
  const { unique, kind, router } = parseNoticeId(fact.notice);
  const thread = draft.thread(fact.thread.id);
  if (draft.knowsNotice(unique)) {
    // A person has pasted one of our notices into a comment of their own.
    if (fact.trigger) onHeard(draft, { id: fact.id, type: "heard", trigger: fact.trigger });
    const ticket = !fact.trigger && kind === "acknowledged" && draft.ticket(thread.ticket);
    if (ticket) ticket.acknowledged = true;
    if (kind === "planned" && fact.byOurAccount) markPosted(draft.ticket(thread.ticket), fact.notice, fact.at);
  } else if (kind && router === draft.router.id && fact.byOurAccount) onForgottenNotice(draft, thread, kind, fact);
  else onOtherRouter(draft, thread, kind, fact);
}

function onForgottenNotice(
  draft: Draft,
  thread: ThreadState,
  kind: NoticeKind,
  { at, url, notice, comment }: FactOf<"noticeSeen">,
): void {
  if (!STAGES[kind]) return;
  // Notices are posted in order, so those that are owed here were posted before this one, or repeat it.
  draft.cancel(`post:${thread.id}`);
  const ticket = draft.ticket(thread.ticket);
  const needsTicket = !ticket && !isLastNotice(kind) && (kind === "acknowledged" || thread.lastNotice !== null);
  thread.lastNotice = needsTicket && thread.pending.length > 0 ? { kind, at } : null;
  if (kind === "acknowledged" && comment) {
    if (ticket) adoptStatusComment(ticket, { notice, comment });
    else thread.lostAcknowledgement = { notice, comment };
  }
  if (ticket) fastForward(draft, ticket, kind);
  if (!needsTicket && (!ticket || STAGES[kind] !== "working"))
    withdraw(draft, thread, `It was answered already: ${url}`, at);
}

/** Of two routers with tickets on one thread, the one whose acknowledgement the thread shows first keeps its ticket. */
function givesWay(thread: ThreadState, ticket: Ticket, kind: NoticeKind | null, at: number): boolean {
  if (kind === "acknowledged" || kind === null) {
    if (ticket.acknowledged) thread.firstTicket = ticket.id;
    return !ticket.acknowledged;
  }
  // The other is at work, and has acknowledged nothing since this ticket did. So its own ticket is the older.
  return thread.firstTicket !== ticket.id && at >= ticket.askedAt && STAGES[kind] !== undefined && !isLastNotice(kind);
}

function onOtherRouter(draft: Draft, thread: ThreadState, kind: NoticeKind | null, fact: FactOf<"noticeSeen">): void {
  const { author, url, at } = fact;
  if (draft.now - at < RECENT_MS) {
    draft.router.otherRouter = { author, url, at: draft.now };
    draft.log("router.other", thread.id, `Another router answers here, as ${author}.`, { author, url }, true);
  }
  const ticket = draft.ticket(thread.ticket);
  if (ticket && !givesWay(thread, ticket, kind, at)) return;
  if (kind !== null && STAGES[kind]) thread.takenByOther = !isLastNotice(kind);
  if (ticket) stop(draft, ticket, `because another router, as ${author}, took this on first`);
  else withdraw(draft, thread, `It was answered already: ${url}`, at);
}
