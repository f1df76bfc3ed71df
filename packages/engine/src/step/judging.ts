/** What follows from the judge's answer (S-11 to S-14). */

import type { Passage, ThreadContext, Trigger } from "../model/conversation.ts";
import type { FactOf, Judgement } from "../model/facts.ts";
import type { ThreadState } from "../model/state.ts";
import type { Ticket } from "../model/ticket.ts";
import { messages } from "../texts/messages.ts";
import { requestNotices } from "../texts/request-notices.ts";
import { spend } from "./budget.ts";
import { takeReading } from "./checks.ts";
import { recordDecision } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import { holdJudgeLogin } from "./login.ts";
import { advance, askJudge, countAcceptance, followUp, replyTarget, settleWithoutJudge } from "./pending.ts";
import { takeProfile } from "./profiles.ts";
import { requestRun } from "./scheduling.ts";
import { adoptStatusComment } from "./status-comment.ts";
import { joinPlan } from "./steps.ts";
import { createTicket, messageAgent, postNotice } from "./tickets.ts";

const JUDGE_ATTEMPTS = 3;

export function onJudged(draft: Draft, fact: FactOf<"judged">): void {
  const { thread: id, trigger: triggerId, judgement, usage } = fact;
  draft.early = fact.early;
  const thread = draft.thread(id);
  const [trigger] = thread.pending;
  if (trigger?.id !== triggerId) {
    if (usage) spend(draft, undefined, usage);
    return;
  }
  if ("context" in judgement && !trigger.isDirect) draft.router.judgeError = null;

  const again = mustAskAgain(draft, thread, judgement);
  if (!again) settle(draft, thread, trigger, judgement);
  if (usage) spend(draft, draft.ticket(thread.ticket), usage, trigger.thread);
  if (again) askJudge(draft, trigger, thread.attempts * 1000);
  else {
    thread.pending.shift();
    advance(draft, thread);
  }
}

function mustAskAgain(draft: Draft, thread: ThreadState, judgement: Judgement): boolean {
  if (judgement.kind === "login") {
    holdJudgeLogin(draft, judgement.error);
    return true;
  }
  if (judgement.kind !== "error" || ++thread.attempts >= JUDGE_ATTEMPTS) return false;
  draft.log("judge.retry", thread.id, "The judge is asked again.", { error: judgement.error }, true);
  return true;
}

function settle(draft: Draft, thread: ThreadState, trigger: Trigger, judgement: Judgement): void {
  // The thread may have gained a ticket, or closed, while the judge was reading.
  if (judgement.kind !== "refused" && settleWithoutJudge(draft, thread, trigger)) return;
  const ticket = draft.ticket(thread.ticket);
  switch (judgement.kind) {
    case "refused":
      recordDecision(draft, trigger, "filtered", judgement.reason);
      break;
    case "edited":
      recordDecision(draft, trigger, "askAgain", "A stranger's text changed after the request.");
      draft.post(null, replyTarget(trigger), "askAgain", requestNotices.askAgain(trigger.author));
      break;
    case "error":
      draft.router.judgeError = judgement.error;
      recordDecision(draft, trigger, "failed", judgement.error, ticket);
      draft.post(ticket ?? null, replyTarget(trigger), "judgeFailed", requestNotices.judgeFailed(judgement.error));
      break;
    case "ignore":
      recordDecision(draft, trigger, "ignore", judgement.reason, ticket);
      if (!ticket) break;
      messageAgent(draft, ticket, messages.aside(trigger), { images: trigger.images, quiet: true });
      ticket.passages.push(trigger.id);
      break;
    case "accept":
      if (ticket) {
        catchUp(draft, ticket, judgement.context);
        followUp(draft, ticket, trigger, judgement.reason);
      } else acceptRequest(draft, trigger, judgement);
  }
}

/** Marks a thread's history as given to the agent, and returns the part that it had not had. */
function takeUnread(ticket: Ticket, { history }: ThreadContext): Passage[] {
  const given = new Set(ticket.passages);
  const unread = history.filter(({ id }) => id !== undefined && !given.has(id));
  ticket.passages.push(...new Set(unread.flatMap(({ id }) => id ?? [])));
  return unread;
}

/** The agent gets all that the judge read, such as a review bot's comments, to which the person may be pointing. */
function catchUp(draft: Draft, ticket: Ticket, context: ThreadContext): void {
  const unread = takeUnread(ticket, context);
  if (unread.length > 0) messageAgent(draft, ticket, messages.earlier(unread), { quiet: true });
}

function acceptRequest(
  draft: Draft,
  trigger: Trigger,
  { context, reason, profile }: Extract<Judgement, { context: unknown }>,
): void {
  const ticket = createTicket(draft, trigger, context);
  recordDecision(draft, trigger, "accept", reason, ticket);
  joinPlan(draft, ticket);
  ticket.blockers = context.blockers ?? [];
  const images = [...new Set([...(trigger.images ?? []), ...context.images])];
  messageAgent(draft, ticket, messages.request(trigger, context, ticket), { images });
  takeUnread(ticket, context);
  ticket.passages.push(trigger.id);
  if (ticket.borrowsBranch && context.pull?.checks) takeReading(draft, ticket, context.pull.checks);
  const thread = draft.thread(trigger.thread.id);
  countAcceptance(draft, thread);
  ticket.acknowledged = thread.lastNotice !== null;
  if (!ticket.acknowledged) postNotice(draft, ticket, "acknowledged", requestNotices.acknowledged);
  else if (thread.lostAcknowledgement) adoptStatusComment(ticket, thread.lostAcknowledgement);
  thread.lostAcknowledgement = null;
  if (profile) takeProfile(draft, ticket, profile);
  requestRun(draft, ticket);
}
