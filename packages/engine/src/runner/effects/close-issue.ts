import type { Handler } from "./handler.ts";

export const closeIssue: Handler<"closeIssue"> = {
  part: "outbox",
  async run({ issue, pull }, { source, feeds }, { signal }) {
    await source
      .closeAfterMerge?.(issue, pull, signal)
      .catch((error: unknown) => feeds.giveUpIfUnwatched(error, issue, signal));
    return null;
  },
};
