import type { Handler } from "./handler.ts";

export const closeIssue: Handler<"closeIssue"> = {
  part: "outbox",
  async run({ issue, pull }, { store, source, feeds }, { signal }) {
    // A person has asked for more there meanwhile, which a close would stop.
    const thread = store.thread(issue.id);
    if (thread?.ticket || thread?.pending.length) return null;
    await source
      .closeIssue?.(issue, pull, signal)
      .catch((error: unknown) => feeds.giveUpIfUnwatched(error, issue, signal));
    return null;
  },
};
