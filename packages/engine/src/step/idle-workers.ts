/** Workers between runs hold no slot, but they do hold memory, so their number is bounded too (S-15). */
import type { Ticket } from "../model/ticket.ts";
import type { Draft } from "./draft.ts";

/** Workers that may be alive, for each slot. */
const ALIVE_PER_SLOT = 4;

/** Call it after a ticket's status or worker has changed. A worker whose tab a person is using is not idle. */
export function trackIdle({ router }: Draft, { id, status, assignment, waiting }: Ticket): void {
  const isIdle =
    assignment !== null && status !== "running" && status !== "publishing" && waiting?.reason !== "interrupted";
  if (!isIdle) router.idle = router.idle.filter((other) => other !== id);
  else if (!router.idle.includes(id)) router.idle.push(id);
}

/** Takes those that have been idle longest off the list, as far as there are too many. Their conversations outlive them. */
export function takeSurplusIdle(draft: Draft): Ticket[] {
  const { idle } = draft.router;
  const room = ALIVE_PER_SLOT * draft.policy.maxWorkers - draft.countWith("running") - draft.countWith("publishing");
  return idle.splice(0, Math.max(0, idle.length - room)).flatMap((id) => draft.listedTicket(id) ?? []);
}
