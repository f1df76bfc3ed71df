/** A thread's triggers wait their turn, and are settled in order (S-6, S-11, S-16). */

import type { Trigger } from "../model/conversation.ts";
import { otherRouter } from "../model/holds.ts";
import type { ReplyTarget } from "../model/notice.ts";
import type { ThreadState } from "../model/state.ts";
import type { Ticket } from "../model/ticket.ts";
import { messages } from "../texts/messages.ts";
import { requestNotices } from "../texts/request-notices.ts";
import { recordDecision } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import { passOnEdit } from "./edits.ts";
import { passOnToSteps } from "./parent-comments.ts";
import { fastForwardIfDue } from "./restore.ts";
import { resumeForPerson } from "./scheduling.ts";
import { messageAgent } from "./tickets.ts";

const TICKETS_A_DAY = 10;
/** What is sent with one form gets times that are at most this far apart. */
const SAME_FORM_MS = 2000;
const DAY_MS = 86_400_000;

/** Where the answer to a trigger belongs. */
export function replyTarget({ thread, replyTo }: Trigger): ReplyTarget {
  return { thread, replyTo };
}

/** Hands the next trigger to the judge, after settling those before it that need none. */
export function advance(draft: Draft, thread: ThreadState): void {
  thread.attempts = 0;
  for (;;) {
    fastForwardIfDue(draft, thread);
    const [trigger] = thread.pending;
    if (!trigger) return;
    if (
      ![settleWithoutJudge, ignoreUnmentioned, ignoreIfTaken, ignoreIfTooMany].some((rule) =>
        rule(draft, thread, trigger),
      )
    ) {
      askJudge(draft, trigger);
      return;
    }
    thread.pending.shift();
  }
}

/** Settles a trigger whose verdict would not matter. Returns whether it did. */
export function settleWithoutJudge(draft: Draft, thread: ThreadState, trigger: Trigger): boolean {
  const ticket = draft.ticket(thread.ticket);
  if (trigger.edit && !trigger.edit.addsMention) {
    passOnEdit(draft, ticket, trigger);
    return true;
  }
  if (repeatsRequest(draft, thread, trigger)) {
    recordDecision(draft, trigger, "ignore", "This has been taken on already.", ticket);
    return true;
  }
  if (ticket && ticket.status !== "review") {
    followUp(draft, ticket, trigger, "The ticket is live.");
    return true;
  }
  if (!ticket && predatesClose(thread, trigger)) {
    recordDecision(draft, trigger, "withdrawn", "The thread was closed since.");
    return true;
  }
  return false;
}

/** An issue that is opened with the label is one request. So is a step's issue, even if its marker was edited away. */
function repeatsRequest(draft: Draft, thread: ThreadState, { kind, at, edit, thread: where }: Trigger): boolean {
  if (kind === "opened") return thread.step !== null && !edit;
  if (kind !== "labeled" && kind !== "assigned") return false;
  const last = draft.ticket(thread.ticket ?? thread.lastTicket);
  // People put the label on again to have a failure retried. It answers no question, and approves no plan.
  const hasFailed = last?.waiting?.reason === "failed" || last?.waiting?.reason === "crashed";
  if (thread.ticket && where.kind === "issue" && !hasFailed) return true;
  return last !== undefined && at - last.askedAt <= SAME_FORM_MS;
}

function ignoreUnmentioned(draft: Draft, thread: ThreadState, trigger: Trigger): boolean {
  // On a person's pull request, people go on talking to each other while the ticket waits for the checks.
  const ticket = draft.ticket(thread.ticket);
  if (trigger.mentioned || (ticket ? !ticket.borrowsBranch : thread.lastEnding === "closed")) return false;
  recordDecision(draft, trigger, "ignore", "It does not mention the agent.");
  return true;
}

function ignoreIfTaken(draft: Draft, thread: ThreadState, trigger: Trigger): boolean {
  // A router follows its own pull request without an acknowledgement there.
  const { branchPrefix } = draft.policy;
  const isOthersPull = !thread.lastTicket && branchPrefix !== "" && trigger.thread.branch?.startsWith(branchPrefix);
  const isTaken = thread.takenByOther || isOthersPull;
  if (thread.ticket || !isTaken || !otherRouter(draft.router, draft.now)) return false;
  recordDecision(draft, trigger, "ignore", "Another router is working on this thread.");
  return true;
}

export function countAcceptance({ now }: Draft, thread: ThreadState): void {
  thread.acceptedAt = [...thread.acceptedAt.filter((at) => now - at < DAY_MS), now];
}

/** A program that answers every ending would get one new budget after another. The thread is told only once, which ends that. */
function ignoreIfTooMany(draft: Draft, thread: ThreadState, trigger: Trigger): boolean {
  const accepted = thread.acceptedAt.filter((at) => draft.now - at < DAY_MS).length;
  if (thread.ticket || accepted < TICKETS_A_DAY) return false;
  recordDecision(draft, trigger, "ignore", `This thread has had ${TICKETS_A_DAY} tickets within a day.`);
  if (accepted > TICKETS_A_DAY) return true;
  countAcceptance(draft, thread);
  draft.post(null, replyTarget(trigger), "tooMany", requestNotices.tooMany(TICKETS_A_DAY));
  return true;
}

function predatesClose({ closed }: ThreadState, { kind, at }: Trigger): boolean {
  return kind !== "reopened" && closed !== null && at <= closed.at;
}

export function askJudge(draft: Draft, { id, thread }: Trigger, delayMs = 0): void {
  draft.plan(`judge:${thread.id}`, { type: "judge", thread: thread.id, trigger: id }, delayMs);
}

export function followUp(draft: Draft, ticket: Ticket, trigger: Trigger, reason: string): void {
  recordDecision(draft, trigger, "followUp", reason, ticket);
  passOnToSteps(draft, ticket, trigger);
  if (!ticket.approvedPlan) messageAgent(draft, ticket, messages.followUp(trigger), { images: trigger.images });
  ticket.passages.push(trigger.id);
  ticket.answerAt = replyTarget(trigger);
  ticket.lastAuthor = trigger.author;
  const { thread, comment } = trigger;
  if (comment) draft.plan(`react:${thread.id}`, { type: "react", thread, comment });
  resumeForPerson(draft, ticket);
}

/** Takes back the triggers from before a moment that still await the judge. Returns how many there were. */
export function withdraw(draft: Draft, thread: ThreadState, reason: string, before = Infinity): number {
  const [judging] = thread.pending;
  const withdrawn = thread.pending.filter(({ at }) => at <= before);
  for (const trigger of withdrawn) recordDecision(draft, trigger, "withdrawn", reason);
  thread.pending = thread.pending.filter(({ at }) => at > before);
  if (thread.pending[0] !== judging) {
    draft.cancel(`judge:${thread.id}`);
    advance(draft, thread);
  }
  return withdrawn.length;
}
