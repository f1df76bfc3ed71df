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
    const publication = await source.publish(
      {
        ticket,
        report,
        work,
        attempt,
        findOnly: ticket.closing || ticket.candidate.restored === true,
        saveUpstream: (upstream) => commit({ type: "upstreamSeen", ticket: id, upstream }),
      },
      attempt.signal,
    );
    return { type: "published", ticket: id, publication };
  },
};
