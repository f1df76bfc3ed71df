/** A plan is posted, revised and approved (S-90, S-91). */
import type { Trigger } from "../model/conversation.ts";
import { approvedPlanSchema, type Revision, revisionSchema } from "../model/plan.ts";
import type { Ticket } from "../model/ticket.ts";
import type { Report } from "../model/work.ts";
import { planMessages, planNotices } from "../texts/plans.ts";
import { recordDecision } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import { passOnToSteps } from "./parent-comments.ts";
import { awaitSteps } from "./parents.ts";
import { replyTarget } from "./pending.ts";
import { sendBack } from "./scheduling.ts";
import { stepsLane } from "./steps.ts";
import { dismiss, postNotice, wait } from "./tickets.ts";

/** An approval can be heard after later revisions have been reported. */
const REVISIONS_KEPT = 3;
/** A forge's times are whole seconds. With this, a poll always shows the approval before its issues. */
const OPEN_AFTER_MS = 1000;

function whyNoSteps({ step, pull }: Ticket): string | null {
  if (step) return "this ticket is itself a step, and steps cannot make steps";
  return pull ? "a ticket that has a pull request cannot be split into steps" : null;
}

/** A ticket's budget for each step, up to a day's. */
function budgetFor(draft: Draft, ticket: Ticket, steps: number): number {
  const { maxCost } = draft.profile(ticket);
  return Math.min(steps * maxCost, Math.max(maxCost, draft.policy.maxDailyCost), Number.MAX_SAFE_INTEGER);
}

export function onPlanned(draft: Draft, ticket: Ticket, { summary, steps = [] }: Report): void {
  const refusal = steps.length > 0 && whyNoSteps(ticket);
  if (refusal) {
    if (ticket.tries.steps++ === 0) sendBack(draft, ticket, planMessages.noSteps(refusal));
    else wait(draft, ticket, "failed", summary, { kind: "failed", text: planNotices.cannotSplit(refusal, summary) });
    return;
  }
  const number = (ticket.revisions.at(-1)?.number ?? 0) + 1;
  const revision = { number, summary, steps, budget: steps.length && budgetFor(draft, ticket, steps.length) };
  const notice = wait(draft, ticket, "plan", summary, { kind: "planned", text: planNotices.planned(revision) });
  if (!notice) return;
  const reported = revisionSchema.parse({ ...revision, notice: notice.id, postedAt: null });
  ticket.revisions = [...ticket.revisions, reported].slice(-REVISIONS_KEPT);
}

/** Polls give comments in order, so whatever is marked here came before any `/approve` that is heard later. */
export function markPosted(ticket: Ticket | undefined, notice: string, at: number): void {
  const revision = ticket?.revisions.find((one) => one.notice === notice);
  if (revision) revision.postedAt = at;
}

/** An answer that brings no commit leaves a plan with steps open. */
export function hasStepsToApprove({ revisions }: Ticket): boolean {
  return (revisions.at(-1)?.steps.length ?? 0) > 0;
}

/** Returns false where there are no steps to approve. The comment is then one like any other, which the agent reads. */
export function approveByComment(draft: Draft, ticket: Ticket | undefined, trigger: Trigger): boolean {
  if (!ticket || ticket.pull) return false;
  if (ticket.approvedPlan) {
    recordDecision(draft, trigger, "ignore", "The plan is approved already.", ticket);
    return true;
  }
  const revision = ticket.revisions.findLast(({ postedAt }) => postedAt !== null && postedAt <= trigger.at);
  if (!revision && ticket.revisions.length > 0) {
    recordDecision(draft, trigger, "ignore", "It came before the plan was posted.", ticket);
    draft.post(ticket, replyTarget(trigger), "question", planNotices.tooEarly);
    return true;
  }
  // The agent was told to do the work itself, and its commits may be on their way.
  if (!revision?.steps.length || ticket.candidate?.work?.head) return false;
  approve(draft, ticket, revision, trigger);
  return true;
}

function approve(draft: Draft, ticket: Ticket, revision: Revision, trigger: Trigger): void {
  const plan = approvedPlanSchema.parse({ ...revision, approver: trigger.author });
  ticket.approvedPlan = plan;
  ticket.revisions = [];
  ticket.answerAt = replyTarget(trigger);
  ticket.lastAuthor = trigger.author;
  recordDecision(draft, trigger, "followUp", `It approves revision ${plan.number} of the plan.`, ticket);
  draft.log("plan.approved", ticket, `${plan.approver} approved revision ${plan.number}.`, {
    revision: plan.number,
    steps: plan.steps.length,
  });
  // Words below the command are conditions of the approval.
  if (trigger.text.trim().includes("\n")) passOnToSteps(draft, ticket, trigger);
  dismiss(draft, ticket, "now");
  awaitSteps(draft, ticket, plan);
  postNotice(draft, ticket, "approved", planNotices.approved(plan));
  for (const index of plan.steps.keys()) {
    draft.plan(stepsLane(ticket), { type: "openStep", ticket: ticket.id, step: index + 1 }, OPEN_AFTER_MS);
  }
}
