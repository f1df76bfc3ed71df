import type { Ticket } from "./ticket.ts";
import type { Checkout } from "./worker-commands.ts";

/**
 * Whether a checkout holds only commits that people wrote or merged. Commits' own author fields cannot tell, since an
 * agent can set them. `onThread` are all tickets on the ticket's thread: an earlier one may have pushed to a person's branch.
 */
export function isByPeople(
  ticket: Ticket,
  { base, branch, branchTip }: Checkout,
  onThread: Ticket[],
  branchPrefix: string,
): boolean {
  if (base.startsWith(branchPrefix)) return false;
  if (branchTip === null) return true;
  const { pushed, pushing } = ticket.upstream;
  const isFirst = onThread.every(({ id }) => id === ticket.id);
  return ticket.borrowsBranch && !branch.startsWith(branchPrefix) && isFirst && !pushed && !pushing;
}
