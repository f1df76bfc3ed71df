/** A ticket's state and cost, as `tickets` and `show` print them. */
import { isSilent, type Ticket } from "@superagent/engine";

export const costOf = ({ usage: { cost } }: Ticket) => (cost === null ? "unknown" : `$${cost.toFixed(2)}`);

export function stateOf(ticket: Ticket): string {
  const detail = ticket.waiting?.reason ?? (isSilent(ticket, Date.now()) ? "silent" : null);
  return ticket.ended ?? `${ticket.status}${detail ? ` (${detail})` : ""}`;
}
