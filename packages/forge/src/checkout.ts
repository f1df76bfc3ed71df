import { type Checkout, hasWorkersPull, type Ticket } from "@superagent/engine";
import type { Mirrors } from "./git/types.ts";
import type { Repo } from "./repo.ts";
import { visibleLine } from "./text/invisible.ts";
import { cutHidden } from "./text/visible.ts";
import { withoutEvidence } from "./writing/evidence-section.ts";
import { remoteOf } from "./writing/publish.ts";
import { editedFields } from "./writing/pull-text.ts";

/**
 * Where a ticket's next run starts from. The base is its pull request's, or else the default branch, and people can
 * change both. If the API does not answer, the last known base serves, so that a run needs only git.
 */
export async function checkoutOf(
  repo: Repo,
  mirrors: Mirrors,
  ticket: Ticket,
  signal: AbortSignal,
): Promise<Omit<Checkout, "author">> {
  const { branch, upstream, borrowsBranch } = ticket;
  const thread = borrowsBranch ? ticket.thread : hasWorkersPull(ticket) ? null : ticket.pull;
  const pull = thread && (await repo.pull(thread.number, signal).catch(() => null));
  if (!thread) await repo.refresh(signal).catch(() => {});
  const checkout = await mirrors.fetch(
    remoteOf(repo),
    { base: pull?.base.ref ?? ticket.base, branch, upstream },
    signal,
  );
  if (!pull || borrowsBranch || (await editedFields(repo, pull, upstream, signal)).length === 0) return checkout;
  return {
    ...checkout,
    editedPull: { title: visibleLine(pull.title), body: cutHidden(withoutEvidence(pull.body), "unheard").text },
  };
}
