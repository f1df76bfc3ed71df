/** What follows once a candidate has been published, or refused (S-24 to S-26). */
import type { FactOf, Publication } from "../model/facts.ts";
import type { Candidate, Ticket } from "../model/ticket.ts";
import { messages } from "../texts/messages.ts";
import { pullNotices } from "../texts/pull-notices.ts";
import { awaitsChecks, isStillRed, notePublished, parkStillRed, troubles } from "./checks.ts";
import type { Draft } from "./draft.ts";
import { endWithThread } from "./pulls.ts";
import { requestRun } from "./scheduling.ts";
import { bindPull, end, hasUnread, messageAgent, postNotice, setStatus, wait } from "./tickets.ts";

export function onPublished(draft: Draft, { ticket: id, publication }: FactOf<"published">): void {
  const ticket = draft.ticket(id);
  if (!ticket?.candidate) return;
  if (publication.kind === "published") accept(draft, ticket, ticket.candidate, publication);
  else {
    if (publication.opened && !draft.thread(publication.opened.id).ticket) bindPull(draft, ticket, publication.opened);
    refuse(draft, ticket, publication.reason);
  }
  ticket.closing = false;

  // A close that came meanwhile counts now that it is known whether there is a pull request.
  const last = ticket.pull ?? ticket.thread;
  const close = draft.thread(last.id).closed;
  if (close && close.at >= ticket.askedAt && !ticket.ended) endWithThread(draft, ticket, last, close.how, close.at);
}

function accept(
  draft: Draft,
  ticket: Ticket,
  { report, work }: Candidate,
  { pull, pushed }: Extract<Publication, { kind: "published" }>,
): void {
  const follower = pull && draft.thread(pull.thread.id).ticket;
  if (follower && follower !== ticket.id) {
    refuse(draft, ticket, `Another ticket follows ${pull.thread.url}.`);
    return;
  }
  // The thread closed before anything was published, so there is nothing to announce.
  if (ticket.closing && !pull && !ticket.pull && !pushed) return;
  if (pull) bindPull(draft, ticket, pull.thread);
  ticket.tries.push = 0;
  notePublished(draft, ticket, pushed ? (work?.head ?? null) : null);
  announce(draft, ticket, report.summary, pushed);
  if (pull && pull.state !== "open" && !ticket.ended) endWithThread(draft, ticket, pull.thread, pull.state, Infinity);
}

function announce(draft: Draft, ticket: Ticket, summary: string, pushed: boolean): void {
  const { pull, checks } = ticket;
  const unread = hasUnread(ticket);
  const follows = pull !== null || awaitsChecks(ticket);
  // A worker that opened its own pull request also pushes to it, so only the next reading shows whether it did.
  const knowsHead = !pull || pull.branch === ticket.branch;
  if (checks && follows && knowsHead && !unread && isStillRed(ticket)) {
    parkStillRed(draft, ticket, checks, summary);
    return;
  }
  const finished = !follows && !unread;
  postNotice(draft, ticket, finished ? "completed" : "ready", pullNotices.ready(summary, ticket, { pushed, follows }));
  if (finished) end(draft, ticket, "completed");
  else if (unread) requestRun(draft, ticket, true);
  else {
    setStatus(draft, ticket, "review");
    if (pull && troubles(checks).length === 0) {
      draft.log("pull.ready", ticket, "The pull request is ready for review.", { url: pull.url });
    }
  }
}

function refuse(draft: Draft, ticket: Ticket, reason: string): void {
  draft.log("publish.refused", ticket, `Publishing was refused: ${reason}`, { reason }, true);
  const first = ticket.tries.push++ === 0;
  const unread = hasUnread(ticket);
  messageAgent(draft, ticket, messages.refused(reason), { quiet: !first });
  if (first || unread) requestRun(draft, ticket, true);
  else wait(draft, ticket, "push", reason, { kind: "pushRefused", text: pullNotices.pushRefused(reason) });
}
