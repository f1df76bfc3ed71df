/** The status of a ticket whose plan is approved follows from its steps (S-92). */
import { type ApprovedPlan, describeProgress, type StepProgress } from "../model/plan.ts";
import type { Ticket } from "../model/ticket.ts";
import { planNotices } from "../texts/plans.ts";
import type { Draft } from "./draft.ts";
import { end, postNotice, wait } from "./tickets.ts";

export function liveSteps(draft: Draft, { steps }: ApprovedPlan): Ticket[] {
  return steps.flatMap(({ ticket }) => (ticket && draft.listedTicket(ticket)) || []).filter(({ ended }) => !ended);
}

function isOver({ state }: StepProgress): boolean {
  return state === "done" || state === "givenUp";
}

/** Puts the parent into the status that its steps call for. */
export function awaitSteps(draft: Draft, parent: Ticket, plan: ApprovedPlan): void {
  if (plan.steps.every(({ state }) => state === "done")) {
    end(draft, parent, "completed");
    postNotice(draft, parent, "completed", planNotices.completed(plan));
    closeIssue(draft, parent);
  } else if (plan.steps.every(isOver)) {
    const text = planNotices.givenUp(plan);
    if (parent.waiting?.reason !== "stepsGivenUp") wait(draft, parent, "stepsGivenUp", text, { kind: "blocked", text });
  } else {
    const detail = `Its steps are under way: ${describeProgress(plan)}.`;
    if (parent.waiting?.reason === "steps") parent.waiting.detail = detail;
    else wait(draft, parent, "steps", detail);
  }
}

export function closeIssue(draft: Draft, { thread }: Ticket): void {
  if (thread.kind === "issue") draft.plan(`post:${thread.id}`, { type: "closeIssue", issue: thread, pull: null });
}
