/** A ticket's state, as `tickets` and `show` print it. */
import { isSilent, type Ticket } from "@superagent/engine";

export function stateOf(ticket: Ticket): string {
  const detail = ticket.waiting?.reason ?? (isSilent(ticket, Date.now()) ? "silent" : null);
  return ticket.ended ?? `${ticket.status}${detail ? ` (${detail})` : ""}`;
}
