import { orUnreadable, UnreadableRecord } from "../../errors.ts";
import type { Ticket } from "../../model/ticket.ts";
import type { Handler } from "./handler.ts";

const isLive = ({ ended, assignment }: Ticket): boolean => !ended || assignment !== null;

export const sweep: Handler<"sweep"> = {
  part: "workers",
  async run(_, { store, host, lanes, wallClock, keepWorkspaces, commit }, { signal }) {
    // The last sweep in the lane does the work of all.
    if (lanes.length("sweep") > 1) return null;
    const began = wallClock.now();
    const newest = new Set(store.tickets({ status: "ended", limit: keepWorkspaces }).map(({ id }) => id));

    /** A ticket that cannot be read keeps all that it has. */
    function keeps(id: string, test: (ticket: Ticket) => boolean): boolean {
      const ticket = orUnreadable(() => store.ticket(id));
      return ticket instanceof UnreadableRecord || (ticket !== undefined && test(ticket));
    }

    await host.sweep(
      {
        ownsWorker: (assignment) => lanes.length(`attend:${assignment}`) > 0,
        isLive: (id) => keeps(id, isLive),
        keepsWorkspace: (id) => newest.has(id) || keeps(id, (ticket) => isLive(ticket) || ticket.changedAt > began),
        onSaved: (ticket, bundle) => commit({ type: "workSaved", ticket, bundle }),
      },
      signal,
    );
    return null;
  },
};
