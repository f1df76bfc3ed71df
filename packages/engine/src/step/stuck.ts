/** Tickets that cannot go on for a reason outside them (S-42). */
import type { FactOf } from "../model/facts.ts";
import { LIVE_STATUSES } from "../model/ticket.ts";
import { errorBlock, paragraphs } from "../texts/quoting.ts";
import { stop } from "./commands.ts";
import type { Draft } from "./draft.ts";
import { stuckLane } from "./tickets.ts";

/** Nobody would hear a `/stop` there, so their tickets must not go on. */
export function onUnwatched(draft: Draft, { repos }: FactOf<"unwatched">): void {
  for (const ticket of LIVE_STATUSES.flatMap((status) => draft.ticketsWith(status))) {
    if (repos.includes(ticket.thread.repo)) stop(draft, ticket, "because the router no longer watches this repository");
  }
}

export function onPublishStuck(draft: Draft, { ticket: id, error }: FactOf<"publishStuck">): void {
  const ticket = draft.ticket(id);
  if (ticket?.status !== "publishing") return;
  const wasTold = ticket.stuck !== null;
  ticket.stuck = error;
  if (wasTold) return;
  draft.log("publish.stuck", ticket, `Publishing keeps failing: ${error}`, { error }, true);
  const text = paragraphs(
    "The agent has finished, but I cannot publish its work yet:",
    errorBlock(error),
    "The commits are kept, and I will keep trying. The operator can look into it with `superagent status`; comment `/stop` to end this.",
  );
  draft.post(ticket, ticket.answerAt, "delayed", text, stuckLane(ticket));
}
