/** What tickets and days have spent (S-22). */
import type { Thread } from "../model/conversation.ts";
import type { Ticket } from "../model/ticket.ts";
import type { Usage } from "../model/work.ts";
import type { Allowance } from "../model/worker-commands.ts";
import type { Draft } from "./draft.ts";

const DAY_MS = 86_400_000;
/** An allowance is stored as JSON, which has no infinity. */
const MAX_ALLOWANCE: Allowance = { cost: 1e6, ms: 1e12 };
/** Less than this is the rounding error of sums of dollars. */
const NOTHING = 1e-6;

/** It counts as the judge's where `judged` names the thread that was judged, and where there is no ticket. */
export function spend(draft: Draft, ticket: Ticket | undefined, { cost, tokens }: Usage, judged?: Thread): void {
  if (ticket) {
    ticket.usage.tokens += tokens;
    if (cost !== null) ticket.usage.cost = (ticket.usage.cost ?? 0) + cost;
  }
  if (!cost) return;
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

function costLeft(draft: Draft, ticket: Ticket): number {
  return draft.profile(ticket).maxCost - ((ticket.usage.cost ?? 0) - ticket.granted.cost);
}

export function msLeft(draft: Draft, ticket: Ticket): number {
  return draft.profile(ticket).maxMinutes * 60_000 - (ticket.usage.ms - ticket.granted.ms);
}

export function isOverBudget(draft: Draft, ticket: Ticket): boolean {
  return ticket.run.overBudget || costLeft(draft, ticket) <= 0 || msLeft(draft, ticket) <= 0;
}

export function grantIfSpent(draft: Draft, ticket: Ticket): void {
  if (!isOverBudget(draft, ticket)) return;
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
  const share = draft.policy.maxDailyCost / mostRuns;
  const cost = Math.max(0, Math.min(costLeft(draft, ticket), unreserved(draft), share, MAX_ALLOWANCE.cost));
  setReserved(draft, ticket, cost);
  return { cost, ms: Math.min(msLeft(draft, ticket), MAX_ALLOWANCE.ms) };
}
