import type { Handler } from "./handler.ts";

export const publish: Handler<"publish"> = {
  part: "publish",
  async run({ ticket: id }, { store, source, commit }, attempt) {
    const ticket = store.ticket(id);
    if (!ticket?.candidate) return null;
    const { report, work } = ticket.candidate;
    const publication = await source.publish(
      {
        ticket,
        report,
        work,
        attempt,
        findOnly: ticket.closing,
        saveUpstream: (upstream) => commit({ type: "upstreamSeen", ticket: id, upstream }),
      },
      attempt.signal,
    );
    return { type: "published", ticket: id, publication };
  },
};
