/** Work that still fails `verify` after its rounds (S-75). */
import type { Trigger } from "../model/conversation.ts";
import type { Candidate, Ticket } from "../model/ticket.ts";
import { evidenceMessages, evidenceNotices } from "../texts/evidence.ts";
import { recordDecision } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import { replyTarget } from "./pending.ts";
import { requestRun } from "./scheduling.ts";
import { hasUnread, messageAgent, planPublishing, postNotice, setStatus, wait, withSummaries } from "./tickets.ts";

/** Tells the thread, and waits for a person unless one has written meanwhile. */
function parkFailing(draft: Draft, ticket: Ticket, reason: "verify" | "withheld", whereItIs: string): void {
  const { evidence } = ticket;
  if (!evidence?.verification) return;
  const text = withSummaries(ticket, evidenceNotices.failing(evidence, draft.profile(ticket), whereItIs));
  messageAgent(draft, ticket, evidenceMessages.failed(evidence.verification), { quiet: true });
  if (hasUnread(ticket)) {
    postNotice(draft, ticket, "failed", text);
    requestRun(draft, ticket, true);
  } else
    wait(draft, ticket, reason, `Its work fails verify: ${evidence.verification.reason}.`, { kind: "failed", text });
}

export function announceFailing(draft: Draft, ticket: Ticket, { isAskedFor }: Candidate): void {
  const { url } = ticket.pull ?? ticket.thread;
  // A commit that was pushed before may be in a draft that a person has since ended.
  const isDraft = !isAskedFor && !ticket.evidence?.isPublished;
  if (isDraft) ticket.isFailingDraft = true;
  parkFailing(draft, ticket, "verify", isDraft ? evidenceNotices.asDraft(url) : evidenceNotices.pushed(url));
  // Checks that pass must not call anyone to it.
  ticket.heldReady = null;
}

export function withhold(draft: Draft, ticket: Ticket, candidate: Candidate, why: string): void {
  parkFailing(draft, ticket, "withheld", evidenceNotices.withheld(why));
  if (ticket.waiting?.reason === "withheld") ticket.withheld = candidate;
}

/** Returns false if nothing was withheld. The comment is then an ordinary one. */
export function publishByComment(draft: Draft, ticket: Ticket | undefined, trigger: Trigger): boolean {
  const candidate = ticket?.withheld;
  if (!ticket || !candidate) return false;
  recordDecision(draft, trigger, "followUp", "It says /publish.", ticket);
  ticket.answerAt = replyTarget(trigger);
  setStatus(draft, ticket, "publishing");
  ticket.candidate = { ...candidate, isAskedFor: true };
  planPublishing(draft, ticket);
  return true;
}
