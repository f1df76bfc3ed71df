/** What tickets and days have spent (S-22). */
import type { Thread } from "../model/conversation.ts";
import type { Ticket } from "../model/ticket.ts";
import type { Usage } from "../model/work.ts";
import type { Draft } from "./draft.ts";

const DAY_MS = 86_400_000;

/** It counts as the judge's where `judged` names the thread that was judged, and where there is no ticket. */
export function spend(draft: Draft, ticket: Ticket | undefined, { cost, tokens }: Usage, judged?: Thread): void {
  if (ticket) {
    ticket.usage.tokens += tokens;
    if (cost !== null) ticket.usage.cost = (ticket.usage.cost ?? 0) + cost;
  }
  if (!cost) return;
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

export function msLeft(draft: Draft, ticket: Ticket): number {
  return draft.profile(ticket).maxMinutes * 60_000 - (ticket.usage.ms - ticket.granted.ms);
}

export function isOverBudget(draft: Draft, ticket: Ticket): boolean {
  const cost = (ticket.usage.cost ?? 0) - ticket.granted.cost;
  return ticket.run.overBudget || cost >= draft.profile(ticket).maxCost || msLeft(draft, ticket) <= 0;
}

export function grantIfSpent(draft: Draft, ticket: Ticket): void {
  if (!isOverBudget(draft, ticket)) return;
  ticket.granted = { cost: ticket.usage.cost ?? 0, ms: ticket.usage.ms };
  ticket.run.overBudget = false;
}
