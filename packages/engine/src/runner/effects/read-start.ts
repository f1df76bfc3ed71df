import { isByPeople } from "../../model/authorship.ts";
import { hasFixedAgent, type Ticket } from "../../model/ticket.ts";
import type { RunStart } from "../../model/worker-commands.ts";
import type { Deps } from "./handler.ts";
import { loadProfile } from "./read-profile.ts";

/** The current tips, and the profile as it stands at them. */
export async function readStart(ticket: Ticket, deps: Deps, signal: AbortSignal): Promise<RunStart> {
  const { id, thread } = ticket;
  const { source, store, policy } = deps;
  const fetched = await source.checkout(ticket, signal);
  const agent = hasFixedAgent(ticket) ? ticket.agent : undefined;
  const profile = await loadProfile(deps, thread, { base: ticket.base, fetch: false, agent }, signal);
  const byPeople = isByPeople(
    store.ticket(id) ?? ticket,
    fetched,
    store.ticketsOnThread(thread.id),
    policy.branchPrefix,
  );
  return { checkout: { ...fetched, ticket: id, byPeople }, profile };
}
