/** What tickets and days have spent (S-22). */

import type { Thread } from "../model/conversation.ts";
import type { ApprovedPlan } from "../model/plan.ts";
import type { Ticket } from "../model/ticket.ts";
import type { Usage } from "../model/work.ts";
import type { Allowance } from "../model/worker-commands.ts";
import type { Draft } from "./draft.ts";

const DAY_MS = 86_400_000;
/** An allowance is stored as JSON, which has no infinity. */
const MAX_ALLOWANCE: Allowance = { cost: 1e6, ms: 1e12 };
/** Less than this is the rounding error of sums of dollars. */
const NOTHING = 1e-6;
const CENT = 0.01;

/** It counts as the judge's where `judged` names the thread that was judged, and where there is no ticket. */
export function spend(draft: Draft, ticket: Ticket | undefined, { cost, tokens }: Usage, judged?: Thread): void {
  if (ticket) {
    ticket.usage.tokens += tokens;
    if (cost !== null) ticket.usage.cost = (ticket.usage.cost ?? 0) + cost;
  }
  if (!cost) return;
  const plan = ticket && planOf(draft, ticket);
  if (plan) plan.spent += cost;
  if (ticket && !judged) setReserved(draft, ticket, Math.max(0, ticket.run.reserved - cost));
  const wasSpent = isDaySpent(draft);
  const { today } = draft.router;
  draft.router.today = { day: draft.day, cost: (today.day === draft.day ? today.cost : 0) + cost };
  if (ticket && !judged) draft.count(ticket.thread, { agentCost: cost });
  else draft.count(judged, { judgeCost: cost });
  if (isDaySpent(draft) && !wasSpent) {
    draft.log("budget.daily", null, "The day's budget is spent.", { cost: draft.router.today.cost }, true);
    wakeAtMidnight(draft);
  }
}

export function wakeAtMidnight(draft: Draft): void {
  draft.cancel("midnight");
  draft.plan("midnight", { type: "wait", timer: { timer: "midnight" } }, DAY_MS - (draft.now % DAY_MS));
}

export function isDaySpent({ router, day, policy }: Draft): boolean {
  return router.today.day === day && router.today.cost >= policy.maxDailyCost;
}

/** The plan whose budget a step shares. */
function planOf(draft: Draft, { step }: Ticket): ApprovedPlan | null {
  return (step && draft.listedTicket(step.parent)?.approvedPlan) ?? null;
}

function planLeft({ budget, spent, granted }: ApprovedPlan): number {
  return budget - (spent - granted);
}

/** A step's plan, if its budget is used up. */
export function spentPlan(draft: Draft, ticket: Ticket): ApprovedPlan | null {
  const plan = planOf(draft, ticket);
  return plan && planLeft(plan) < NOTHING ? plan : null;
}

/** What a step's run may take of its plan's budget: an even part of what the other runs have not reserved. */
function planShare(draft: Draft, ticket: Ticket): number {
  const plan = planOf(draft, ticket);
  if (!plan) return Infinity;
  const others = plan.steps
    .filter((step) => step.state !== "done" && step.ticket !== ticket.id)
    .map((step) => (step.ticket && draft.listedTicket(step.ticket)?.run.reserved) || 0);
  const free = others.reduce((left, reserved) => left - reserved, planLeft(plan));
  // A run that has overshot its allowance can leave less than nothing, and a run with nothing would end at once.
  return Math.max(free / (1 + others.filter((reserved) => reserved === 0).length), Math.min(planLeft(plan), CENT));
}

function costLeft(draft: Draft, ticket: Ticket): number {
  return draft.profile(ticket).maxCost - ((ticket.usage.cost ?? 0) - ticket.granted.cost);
}

export function msLeft(draft: Draft, ticket: Ticket): number {
  return draft.profile(ticket).maxMinutes * 60_000 - (ticket.usage.ms - ticket.granted.ms);
}

export function isOverBudget(draft: Draft, ticket: Ticket): boolean {
  if (spentPlan(draft, ticket)) return true;
  return ticket.run.overBudget || costLeft(draft, ticket) <= 0 || msLeft(draft, ticket) <= 0;
}

export function grantIfSpent(draft: Draft, ticket: Ticket): void {
  if (!isOverBudget(draft, ticket)) return;
  const plan = spentPlan(draft, ticket);
  if (plan) plan.granted = plan.spent;
  ticket.granted = { cost: ticket.usage.cost ?? 0, ms: ticket.usage.ms };
  ticket.run.overBudget = false;
}

function unreserved({ router, day, policy }: Draft): number {
  return policy.maxDailyCost - (router.today.day === day ? router.today.cost : 0) - router.reserved;
}

export function isAllReserved(draft: Draft): boolean {
  return draft.router.reserved > NOTHING && unreserved(draft) < NOTHING;
}

export function setReserved({ router }: Draft, { run }: Ticket, cost: number): void {
  router.reserved += cost - run.reserved;
  run.reserved = cost;
}

/**
 * Sets aside what a run may spend, so that workers together keep to the day's budget while the router is down. It gets
 * only a share of the day's, to leave room for `mostRuns` at once. A run that uses up its share is followed by another.
 */
export function reserve(draft: Draft, ticket: Ticket, mostRuns: number): Allowance {
  const share = Math.min(draft.policy.maxDailyCost / mostRuns, planShare(draft, ticket));
  const cost = Math.max(0, Math.min(costLeft(draft, ticket), unreserved(draft), share, MAX_ALLOWANCE.cost));
  setReserved(draft, ticket, cost);
  return { cost, ms: Math.min(msLeft(draft, ticket), MAX_ALLOWANCE.ms) };
}
