/** People are called to a pull request only once its checks have passed, or are known to give no result (S-82). */
import { type CommitChecks, countChecks, isRed } from "../model/checks.ts";
import type { Thread } from "../model/conversation.ts";
import type { FactOf } from "../model/facts.ts";
import type { ReplyTarget } from "../model/notice.ts";
import { hasWorkersPull, type Ticket } from "../model/ticket.ts";
import { checkNotices } from "../texts/checks.ts";
import { pullNotices } from "../texts/pull-notices.ts";
import { paragraphs } from "../texts/quoting.ts";
import type { Draft } from "./draft.ts";
import { hasUnread, postNotice, takeSummaries } from "./tickets.ts";

/** Posts a report's summary, or keeps it for when the pull request is ready. */
export function offerForReview(draft: Draft, ticket: Ticket, pull: Thread, summary: string, pushed: boolean): void {
  const { checks, checksHandled, heldReady: held } = ticket;
  const expectsChecks = (checksHandled.push?.checks ?? 0) + countChecks(checks) > 0;
  if (pushed ? expectsChecks : held && checks?.state === "passing") {
    // A round of fixes is answered where the work that it mends was asked for.
    const at = held && ticket.tries.checks > 0 ? held.at : ticket.answerAt;
    ticket.heldReady = { at, summaries: [...(held?.summaries ?? []), summary] };
    return;
  }
  const text = paragraphs(takeSummaries(ticket), summary);
  if (hasUnread(ticket)) postNotice(draft, ticket, "answered", pullNotices.goingOn(text, pull));
  else if (held) postNotice(draft, ticket, "answered", pullNotices.awaitsChecks(text, pull));
  else if (checks && isRed(checks))
    postNotice(draft, ticket, "ready", pullNotices.stillFailing(text, ticket, pull, checks));
  else callPeople(draft, ticket, pull, ticket.answerAt, text);
}

/** Ends the hold. Unless the checks pass, the notice says why they are no longer waited for. */
export function releaseReady(draft: Draft, ticket: Ticket, checks: CommitChecks): void {
  const { heldReady: held, pull } = ticket;
  if (!held || !pull) return;
  const summary = takeSummaries(ticket);
  ticket.heldReady = null;
  const remark = checks.state === "passing" ? checkNotices.passing(checks) : checkNotices.noResult(checks);
  callPeople(draft, ticket, pull, held.at, summary, remark);
}

function callPeople(draft: Draft, ticket: Ticket, pull: Thread, at: ReplyTarget, summary: string, remark = ""): void {
  const call = (): void => {
    if (ticket.wereReviewersCalled || hasWorkersPull(ticket)) return;
    draft.plan(`post:${at.thread.id}`, { type: "callReviewers", ticket: ticket.id });
  };
  // A draft must end before the notice says "ready". Otherwise the notice need not wait.
  const isDraft = draft.profile(ticket).draft;
  if (isDraft) call();
  const notice = draft.post(ticket, at, "ready", paragraphs(summary, pullNotices.ready(pull, at), remark));
  notice.ifRed = pullNotices.notReady(summary, pull);
  notice.namesBaseFailure = isRed(ticket.checks);
  if (!isDraft) call();
  draft.log("pull.ready", ticket, "The pull request is ready for review.", { url: pull.url });
}

export function onReviewersCalled(draft: Draft, { ticket: id, refusals }: FactOf<"reviewersCalled">): void {
  const ticket = draft.ticket(id);
  if (!ticket) return;
  // A failure became known first, so they are called when that is over.
  if (!refusals) ticket.heldReady ??= { at: ticket.answerAt, summaries: [] };
  else ticket.wereReviewersCalled = true;
  for (const refusal of refusals ?? []) draft.log("review.refused", ticket, refusal, { refusal }, true);
}
