/** What follows once a candidate has been published, or refused (S-24 to S-26). */

import { type Evidence, isFailing } from "../model/evidence.ts";
import type { FactOf, Publication } from "../model/facts.ts";
import type { ThreadState } from "../model/state.ts";
import { type Candidate, evidenceOf, type Ticket } from "../model/ticket.ts";
import { describeEvidence } from "../texts/evidence.ts";
import { messages } from "../texts/messages.ts";
import { pullNotices } from "../texts/pull-notices.ts";
import { paragraphs } from "../texts/quoting.ts";
import { unpublishedNotices } from "../texts/unpublished-notices.ts";
import { awaitsChecks, isStillRed, notePublished, parkStillRed } from "./checks.ts";
import type { Draft } from "./draft.ts";
import { announceFailing, withhold } from "./failing-work.ts";
import { hasStepsToApprove } from "./plans.ts";
import { endWithThread } from "./pulls.ts";
import { offerForReview } from "./ready.ts";
import { postRepliesAndReview } from "./reviews.ts";
import { requestRun } from "./scheduling.ts";
import { bindPull, end, hasUnread, messageAgent, postNotice, setStatus, wait } from "./tickets.ts";

type Published = Extract<Publication, { kind: "published" }>;

export function onPublished(draft: Draft, { ticket: id, publication }: FactOf<"published">): void {
  const ticket = draft.ticket(id);
  if (!ticket?.candidate) return;
  if (publication.kind === "published") accept(draft, ticket, ticket.candidate, publication);
  else if (publication.kind === "withheld") withhold(draft, ticket, ticket.candidate, publication.reason);
  else {
    if (publication.opened && !draft.thread(publication.opened.id).ticket) bindPull(draft, ticket, publication.opened);
    refuse(draft, ticket, publication.reason);
  }
  ticket.closing = false;

  // A close that came meanwhile counts now that it is known whether there is a pull request.
  const close = closeOf(draft, ticket);
  if (close && !ticket.ended) endWithThread(draft, ticket, ticket.pull ?? ticket.thread, close.how, close.at);
}

/** The close that ends a ticket, unless its pull request has been reopened since. */
function closeOf(draft: Draft, ticket: Ticket): ThreadState["closed"] {
  const { closed } = draft.thread((ticket.pull ?? ticket.thread).id);
  return closed && closed.at >= ticket.askedAt ? closed : null;
}

function accept(
  draft: Draft,
  ticket: Ticket,
  candidate: Candidate,
  { pull, pushed, missed, replaced, unusedText, expectedChecks }: Published,
): void {
  const { report, work, restored } = candidate;
  const follower = pull && draft.thread(pull.thread.id).ticket;
  if (restored) {
    followAgain(draft, ticket, follower ? null : pull);
    return;
  }
  if (follower && follower !== ticket.id) {
    refuse(draft, ticket, `Another ticket follows ${pull.thread.url}.`);
    return;
  }
  if (missed && work?.head) {
    if (pull) bindPull(draft, ticket, pull.thread);
    endUnpublished(draft, ticket, missed, { ...work, head: work.head, summary: report.summary, pushed });
    return;
  }
  // The thread closed before anything was published, so there is nothing to announce.
  if (ticket.closing && closeOf(draft, ticket) && !pull && !ticket.pull && !pushed) return;
  if (pull) bindPull(draft, ticket, pull.thread);
  ticket.tries.push = 0;
  notePublished(draft, ticket, pushed ? (work?.head ?? null) : null, expectedChecks);
  postRepliesAndReview(draft, ticket, report, work?.head);
  const remarks = [replaced && pullNotices.replaced, unusedText && unpublishedNotices.unusedText(unusedText)];
  const evidence = evidenceOf(ticket, candidate);
  if (isFailing(evidence)) announceFailing(draft, ticket, candidate);
  else
    announce(
      draft,
      ticket,
      paragraphs(evidence && evidenceForNotice(draft, ticket, evidence), report.summary, ...remarks),
      pushed,
    );
  if (evidence) {
    if (!isFailing(evidence)) ticket.isFailingDraft = false;
    evidence.isPublished = true;
  }
  if (pull && pull.state !== "open" && !ticket.ended) endWithThread(draft, ticket, pull.thread, pull.state, Infinity);
}

/** The thread was told all of this before the restore. */
function followAgain(draft: Draft, ticket: Ticket, pull: Published["pull"]): void {
  if (pull) bindPull(draft, ticket, pull.thread);
  if (pull && pull.state !== "open") endWithThread(draft, ticket, pull.thread, pull.state, Infinity);
  else if (hasUnread(ticket)) requestRun(draft, ticket);
  else if (ticket.pull) setStatus(draft, ticket, "review");
  else end(draft, ticket, "completed");
}

function endUnpublished(
  draft: Draft,
  ticket: Ticket,
  missed: NonNullable<Published["missed"]>,
  work: { head: string; bundle: string | null; summary: string; pushed: boolean },
): void {
  const { head, bundle } = work;
  const kept = bundle ? ` Its commits are in ${bundle}` : "";
  draft.log(
    "publish.missed",
    ticket,
    `The pull request was ${missed.how} first.${kept}`,
    { commit: head, bundle },
    true,
  );
  postNotice(draft, ticket, "unpublished", unpublishedNotices.missed(ticket, missed, work));
  // The agent reads this only if the pull request is reopened.
  messageAgent(draft, ticket, messages.reopened);
  endWithThread(draft, ticket, missed.thread, missed.how, Infinity);
}

/** A person's description is theirs, so there the evidence comes with the notice. Otherwise only its bad news does. */
function evidenceForNotice(draft: Draft, ticket: Ticket, evidence: Evidence): string | false {
  const { verification, reading } = evidence;
  const isNews = ticket.borrowsBranch ? Boolean(verification ?? reading) : verification?.result === "unverified";
  return isNews && describeEvidence(evidence, draft.profile(ticket));
}

function announce(draft: Draft, ticket: Ticket, summary: string, pushed: boolean): void {
  const { pull, checks } = ticket;
  const unread = hasUnread(ticket);
  if (pull || pushed) ticket.revisions = [];
  if (!unread && hasStepsToApprove(ticket)) {
    wait(draft, ticket, "plan", summary, { kind: "question", text: summary });
    return;
  }
  const follows = pull !== null || awaitsChecks(ticket);
  // A worker that opened its own pull request also pushes to it, so only the next reading shows whether it did.
  const knowsHead = !pull || pull.branch === ticket.branch;
  if (checks && follows && knowsHead && !unread && isStillRed(ticket)) {
    parkStillRed(draft, ticket, checks, summary);
    return;
  }
  const finished = !follows && !unread;
  if (pull) offerForReview(draft, ticket, pull, summary, pushed);
  else
    postNotice(
      draft,
      ticket,
      finished ? "completed" : "ready",
      pullNotices.withoutPull(summary, ticket, { pushed, follows }),
    );
  if (finished) end(draft, ticket, "completed");
  else if (unread) requestRun(draft, ticket, true);
  else setStatus(draft, ticket, "review");
}

function refuse(draft: Draft, ticket: Ticket, reason: string): void {
  draft.log("publish.refused", ticket, `Publishing was refused: ${reason}`, { reason }, true);
  const first = ticket.tries.push++ === 0;
  const unread = hasUnread(ticket);
  messageAgent(draft, ticket, messages.refused(reason), { quiet: !first });
  if (first || unread) requestRun(draft, ticket, true);
  else wait(draft, ticket, "push", reason, { kind: "pushRefused", text: pullNotices.pushRefused(reason) });
}
