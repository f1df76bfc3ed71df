/** A ticket starts only when all that blocks it is done (S-93). */
import type { Blocker } from "../model/conversation.ts";
import { isUnstarted, type Ticket } from "../model/ticket.ts";
import { describeBlockers, stepName } from "../texts/plans.ts";
import type { Draft } from "./draft.ts";
import { dismiss, statusLane, wait } from "./tickets.ts";

/** A blocker's close need not show in any listing, and it may be in another repository. */
const READ_AGAIN_MS = 60_000;

function earlierSteps(draft: Draft, { step }: Ticket): Blocker[] {
  const steps = draft.ticket(step?.parent)?.approvedPlan?.steps ?? [];
  const after = (step && steps[step.number - 1]?.after) ?? [];
  return steps.flatMap((other, index) => {
    if (!after.includes(index + 1)) return [];
    const state = other.state === "done" || other.state === "givenUp" ? other.state : "open";
    return { id: other.thread?.url ?? `step:${index + 1}`, name: stepName(other, index), state };
  });
}

/** Those that are neither done nor waived. */
function blockersOf(draft: Draft, ticket: Ticket): Blocker[] {
  const steps = earlierSteps(draft, ticket);
  const parentUrl = draft.ticket(ticket.step?.parent)?.thread.url;
  // The forge lists the earlier steps too, but their tickets show whether they are done, and their issues do not.
  const others = ticket.blockers
    .filter(({ id }) => !steps.some((step) => step.id === id))
    .map((blocker): Blocker => (blocker.id === parentUrl ? { ...blocker, state: "circular" } : blocker));
  return [...steps, ...others].filter(({ id, state }) => state !== "done" && !ticket.waivedBlockers.includes(id));
}

export function isBlocked({ waiting }: Ticket): boolean {
  return waiting?.reason === "blocked" || waiting?.reason === "deadEnd";
}

/** Has the ticket wait if anything blocks it, and returns whether it does. */
export function waitIfBlocked(draft: Draft, ticket: Ticket): boolean {
  const blockers = isUnstarted(ticket) ? blockersOf(draft, ticket) : [];
  if (blockers.length === 0) return false;
  const reason = blockers.every(({ state }) => state === "open") ? "blocked" : "deadEnd";
  const detail = describeBlockers(blockers);
  if (ticket.waiting?.reason === reason) ticket.waiting.detail = detail;
  else {
    // A step's own issue says what it comes after.
    const isNews = reason === "deadEnd" || !ticket.step;
    wait(draft, ticket, reason, detail, isNews ? { kind: "blocked", text: detail } : undefined);
    dismiss(draft, ticket, "now");
  }
  draft.cancel(statusLane(ticket));
  if (ticket.blockers.length > 0)
    draft.plan(statusLane(ticket), { type: "readBlockers", ticket: ticket.id }, READ_AGAIN_MS);
  return true;
}

/** A person has the ticket start without the blockers that will never be done. It still waits for the others. */
export function waiveDeadEnds(draft: Draft, ticket: Ticket): void {
  if (ticket.waiting?.reason !== "deadEnd") return;
  ticket.waivedBlockers.push(...blockersOf(draft, ticket).flatMap(({ id, state }) => (state === "open" ? [] : id)));
}
