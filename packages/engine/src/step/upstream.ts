/** The source's record of a ticket's branch and pull request, and the host's of its saved work (S-25, S-36). */
import type { FactOf } from "../model/facts.ts";
import type { Draft } from "./draft.ts";

export function onUpstreamSeen(draft: Draft, { ticket: id, run, upstream }: FactOf<"upstreamSeen">): void {
  const ticket = draft.ticket(id);
  if (!ticket) return;
  // After a restart, a run can be delivered again once it is over. The workspace never gets that second checkout.
  if (run !== undefined && (ticket.status !== "running" || ticket.run.number !== run)) return;
  const before = ticket.upstream;
  ticket.upstream = upstream;

  for (const commit of upstream.removed.filter((one) => !before.removed.includes(one))) {
    draft.log("branch.rewound", ticket, `Someone removed ${commit.slice(0, 12)}, so it stays out.`, { commit });
  }
  const base = upstream.base?.name;
  if (base && before.base && base !== before.base.name) {
    if (ticket.pull || ticket.base) ticket.base = base;
    draft.log("base.changed", ticket, `Its base is now ${base}.`, { base });
  }
}

export function onWorkSaved(draft: Draft, { ticket, bundle }: FactOf<"workSaved">): void {
  const text = `The workspace is removed. Its unpushed work is saved in ${bundle}`;
  draft.log("workspace.saved", draft.ticket(ticket) ?? null, text, { bundle });
}
