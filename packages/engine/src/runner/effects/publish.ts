import { isFailing } from "../../model/evidence.ts";
import { defaultProfile } from "../../model/profile.ts";
import { evidenceOf, type Ticket } from "../../model/ticket.ts";
import { describeEvidence } from "../../texts/evidence.ts";
import type { Handler } from "./handler.ts";
import { loadProfile } from "./read-profile.ts";

/** The gates went by the settings of the run's start, which had no `verify`. */
function skippedVerify(ticket: Ticket): boolean {
  const { candidate, closing } = ticket;
  return Boolean(candidate && !candidate.restored && !closing && evidenceOf(ticket, candidate)?.verification === null);
}

export const publish: Handler<"publish"> = {
  part: "publish",
  stuck: ({ ticket }, error) => ({ type: "publishStuck", ticket, error }),
  async run({ ticket: id }, deps, attempt) {
    const { store, source, feeds, commit } = deps;
    const before = store.ticket(id);
    if (!before) return null;
    const { thread, pull, base, agent } = before;
    if (!(await feeds.isWatched(thread, attempt.signal))) return { type: "unwatched", repos: [thread.repo] };
    const mayVerify = attempt.triedAt === null && skippedVerify(before);
    const [profile] = await Promise.all([
      mayVerify ? loadProfile(deps, thread, { base, fetch: true, agent }, attempt.signal) : null,
      feeds.read(pull ? [thread, pull] : [thread], 0, attempt.signal),
    ]);
    const ticket = store.ticket(id);
    if (!ticket?.candidate) return null;
    if (profile?.verify && skippedVerify(ticket)) return { type: "verifyAdded", ticket: id, profile };
    const { report, work } = ticket.candidate;
    const evidence = evidenceOf(ticket, ticket.candidate);
    const fails = isFailing(evidence);
    const publication = await source.publish(
      {
        ticket,
        report,
        work,
        attempt,
        parent: ticket.step ? store.ticket(ticket.step.parent)?.thread : undefined,
        evidence: evidence ? describeEvidence(evidence, ticket.profile ?? defaultProfile) : undefined,
        failing: fails && !ticket.candidate.isAskedFor,
        endsDraft: ticket.isFailingDraft && evidence !== null && !fails && !ticket.profile?.draft,
        findOnly: ticket.closing || ticket.candidate.restored === true,
        saveUpstream: (upstream) => commit({ type: "upstreamSeen", ticket: id, upstream }),
      },
      attempt.signal,
    );
    return { type: "published", ticket: id, publication };
  },
};
