/** An approved plan's steps are tickets of their own, which their parent tracks to the end (S-92, S-94). */
import type { Trigger } from "../model/conversation.ts";
import type { FactOf } from "../model/facts.ts";
import { type ApprovedPlan, type StepProgress, stepKey } from "../model/plan.ts";
import type { Ticket } from "../model/ticket.ts";
import { needsPerson } from "../model/ticket-view.ts";
import { planMessages, planNotices } from "../texts/plans.ts";
import { requestNotices } from "../texts/request-notices.ts";
import { isBlocked } from "./blocked.ts";
import { stop } from "./commands.ts";
import { recordDecision } from "./decisions.ts";
import type { Draft } from "./draft.ts";
import { awaitSteps, closeIssue, liveSteps } from "./parents.ts";
import { requestRun } from "./scheduling.ts";
import { createTicket, messageAgent, postNotice } from "./tickets.ts";

/** Holds the openings of a plan's issues, in order. */
export function stepsLane(parent: Ticket): string {
  return `steps:${parent.id}`;
}

/** It comes from the effect and from the poll, in either order. */
export function onStepOpened(draft: Draft, { parent: parentThread, key, thread, at }: FactOf<"stepOpened">): void {
  const { ticket: live, lastTicket } = draft.thread(parentThread);
  const parent = [draft.ticket(live), draft.ticket(lastTicket)].find((one) => one?.approvedPlan);
  const plan = parent?.approvedPlan;
  const number = (plan?.steps.findIndex((_, index) => stepKey(plan, index + 1) === key) ?? -1) + 1;
  const step = plan?.steps[number - 1];
  if (!parent || !plan || !step || step.thread) return;
  step.thread = thread;
  draft.thread(thread.id).step = { parent: parent.id, number };
  draft.log("step.opened", parent, `Step ${number} is ${thread.url}`, { step: number, url: thread.url });
  if (parent.ended) {
    draft.post(null, { thread }, "withdrawn", planNotices.stoppedFirst);
    return;
  }
  const { approver: author } = plan;
  const trigger: Trigger = {
    id: `step:${key}`,
    kind: "opened",
    thread,
    author,
    text: "",
    url: thread.url,
    at,
    mentioned: true,
  };
  const ticket = createTicket(draft, trigger, {});
  recordDecision(draft, trigger, "accept", `It is step ${number} of an approved plan.`, ticket);
  joinPlan(draft, ticket);
  postNotice(draft, ticket, "acknowledged", requestNotices.acknowledged);
  requestRun(draft, ticket);
}

/** A new ticket on a step's issue takes that step on, unless an earlier one has done it or the plan is over. */
export function joinPlan(draft: Draft, ticket: Ticket): void {
  const { step: place } = draft.thread(ticket.thread.id);
  const parent = draft.ticket(place?.parent);
  const step = place && parent?.approvedPlan?.steps[place.number - 1];
  if (!place || !parent?.approvedPlan || parent.ended || !step || hasDelivered(draft.ticket(step.ticket))) return;
  step.ticket = ticket.id;
  ticket.step = place;
  ticket.base = step.base || parent.base;
  messageAgent(draft, ticket, planMessages.step(parent, parent.approvedPlan, place.number), {
    images: parent.approvedPlan.images,
  });
}

export function onStepRefused(draft: Draft, { ticket: id, step: number, refusal }: FactOf<"stepRefused">): void {
  const parent = draft.ticket(id);
  const step = parent?.approvedPlan?.steps[number - 1];
  if (!parent?.approvedPlan || parent.ended || step?.state !== "opening") return;
  step.state = "givenUp";
  postNotice(draft, parent, "blocked", planNotices.refused(number, refusal));
  onStepsChanged(draft, parent, parent.approvedPlan);
}

function hasDelivered(ticket: Ticket | undefined): boolean {
  return ticket?.ended === "merged" || ticket?.ended === "completed";
}

/** A person can do a step themselves, and close its issue. */
function isClosedAsCompleted(draft: Draft, { thread, askedAt }: Ticket): boolean {
  const { closed } = draft.thread(thread.id);
  return closed?.isCompleted === true && closed.at >= askedAt;
}

function stateOf(draft: Draft, ticket: Ticket): StepProgress["state"] {
  if (ticket.ended) return hasDelivered(ticket) || isClosedAsCompleted(draft, ticket) ? "done" : "givenUp";
  if (needsPerson(ticket)) return "needsPerson";
  if (isBlocked(ticket)) return "blocked";
  return ticket.status === "review" ? "review" : "underWay";
}

/** Copies a step's state to its parent, and returns whether it has changed. */
function noteState(draft: Draft, plan: ApprovedPlan, ticket: Ticket): boolean {
  const step = plan.steps.find((one) => one.ticket === ticket.id);
  if (!step || step.state === stateOf(draft, ticket)) return false;
  step.state = stateOf(draft, ticket);
  // It had no pull request that would close its issue.
  if (ticket.ended === "completed") closeIssue(draft, ticket);
  return true;
}

function onStepsChanged(draft: Draft, parent: Ticket, plan: ApprovedPlan): void {
  for (const ticket of liveSteps(draft, plan).filter(isBlocked)) {
    requestRun(draft, ticket);
    noteState(draft, plan, ticket);
  }
  awaitSteps(draft, parent, plan);
}

function stopSteps(draft: Draft, parent: Ticket, plan: ApprovedPlan): void {
  draft.cancel(stepsLane(parent));
  for (const ticket of liveSteps(draft, plan)) {
    ticket.answerAt = { thread: ticket.thread };
    stop(draft, ticket, `because its plan, in #${parent.thread.number}, has ended`);
  }
  for (const step of plan.steps) if (step.state !== "done") step.state = "givenUp";
}

/** It follows every fact, so no rule that moves or ends a ticket needs to think of plans. */
export function trackPlans(draft: Draft): void {
  for (const ticket of draft.loadedTickets()) {
    const parent = ticket.step ? draft.listedTicket(ticket.step.parent) : ticket;
    const plan = parent?.approvedPlan;
    if (!parent || !plan) continue;
    const hasChanged = noteState(draft, plan, ticket);
    if (parent.ended && parent.ended !== "completed") stopSteps(draft, parent, plan);
    else if (hasChanged && !parent.ended) onStepsChanged(draft, parent, plan);
  }
}
