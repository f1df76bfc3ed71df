import { isFailing } from "../../model/evidence.ts";
import { defaultProfile } from "../../model/profile.ts";
import { evidenceOf } from "../../model/ticket.ts";
import { describeEvidence } from "../../texts/evidence.ts";
import type { Handler } from "./handler.ts";

export const publish: Handler<"publish"> = {
  part: "publish",
  stuck: ({ ticket }, error) => ({ type: "publishStuck", ticket, error }),
  async run({ ticket: id }, { store, source, feeds, commit }, attempt) {
    const before = store.ticket(id);
    if (!before) return null;
    const { thread, pull } = before;
    if (!(await feeds.isWatched(thread, attempt.signal))) return { type: "unwatched", repos: [thread.repo] };
    await feeds.read(pull ? [thread, pull] : [thread], 0, attempt.signal);
    const ticket = store.ticket(id);
    if (!ticket?.candidate) return null;
    const { report, work } = ticket.candidate;
    const evidence = evidenceOf(ticket, ticket.candidate);
    const fails = isFailing(evidence);
    const publication = await source.publish(
      {
        ticket,
        report,
        work,
        attempt,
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
