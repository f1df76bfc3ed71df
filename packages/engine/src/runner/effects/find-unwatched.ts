import type { Thread } from "../../model/conversation.ts";
import { LIVE_STATUSES } from "../../model/ticket.ts";
import type { Handler } from "./handler.ts";

/** Finds the repositories that have live tickets and have been taken out of the settings. */
export const findUnwatched: Handler<"findUnwatched"> = {
  part: "source",
  async run(_, { store, feeds }, { signal }) {
    const oneThreadEach = new Map<string, Thread>();
    for (const id of LIVE_STATUSES.flatMap((status) => store.ticketIds(status))) {
      const thread = store.ticket(id)?.thread;
      if (thread) oneThreadEach.set(thread.repo, thread);
    }
    const repos: string[] = [];
    for (const [repo, thread] of oneThreadEach) if (!(await feeds.isWatched(thread, signal))) repos.push(repo);
    return repos.length > 0 ? { type: "unwatched", repos } : null;
  },
};
