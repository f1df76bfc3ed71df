/** The forge has said what blocks a ticket (S-93). */
import type { FactOf } from "../model/facts.ts";
import { isBlocked, waitIfBlocked } from "./blocked.ts";
import type { Draft } from "./draft.ts";
import { requestRun } from "./scheduling.ts";

export function onBlockersRead(draft: Draft, { ticket: id, blockers }: FactOf<"blockersRead">): void {
  const ticket = draft.ticket(id);
  if (!ticket || ticket.ended) return;
  ticket.blockers = blockers;
  if (isBlocked(ticket)) requestRun(draft, ticket);
  else waitIfBlocked(draft, ticket);
}
